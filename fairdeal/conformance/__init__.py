"""The test vectors: building them, answering them, and running any implementation against them."""
