"""Training the answer-reformulation systems."""
