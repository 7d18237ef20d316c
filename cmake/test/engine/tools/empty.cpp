// This is the source of a target that has no code of its own.
