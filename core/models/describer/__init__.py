"""The two captioners of novel objects: DCC (Hendricks et al. 2016), NOC (Venugopalan et al. 2017).

Words are numbered with the *concepts* first: those that the lexical classifier can see. So concept
n is word n. The last word ends a sentence, and is also fed in to begin one.
"""
