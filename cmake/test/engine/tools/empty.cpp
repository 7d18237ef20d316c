// The whole of this executable comes from a library.
