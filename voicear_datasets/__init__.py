"""Stack Exchange dumps to corpora, with their labels and metrics."""
