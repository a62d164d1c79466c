"""The teacher. Run by a Python that has spaCy, which Craft itself does not depend on.

Reads a JSON list of sentences, each a list of words. Writes, for each model and each sentence,
every word's Penn tag, dependency label and head.
"""

import importlib
import json
import sys

MODELS = ("en_core_web_md", "en_core_web_sm")


def main() -> None:
    spacy = importlib.import_module("spacy")
    sentences = json.load(sys.stdin)
    parses = []
    for name in MODELS:
        model = spacy.load(name, exclude=["ner", "lemmatizer"])
        documents = (
            spacy.tokens.Doc(model.vocab, words, sent_starts=[not n for n in range(len(words))])
            for words in sentences
        )
        parses.append(
            [
                [(word.tag_, word.dep_, word.head.i) for word in document]
                for document in model.pipe(documents, batch_size=128)
            ]
        )
    json.dump(parses, sys.stdout)


if __name__ == "__main__":
    main()
