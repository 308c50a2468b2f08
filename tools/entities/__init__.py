"""The parts of the name tagger's builder."""
