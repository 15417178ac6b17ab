"""Collect annotators' votes: choose the answers, keep the file of votes, and hand out the work."""
