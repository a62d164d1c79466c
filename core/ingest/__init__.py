"""From footage to a library: decode, split into shots, find subjects, cut out, clean up."""
