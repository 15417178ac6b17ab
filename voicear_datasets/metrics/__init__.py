"""Metrics: plain arithmetic, and offline `evaluate` modules over it."""
