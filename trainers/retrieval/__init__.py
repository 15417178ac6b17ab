"""Training and comparing retrievers."""
