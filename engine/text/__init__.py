"""Terms, word vectors and concept matching."""
