"""Training a critic on a listener's verdicts."""
