"""The critic: it hears each candidate reply, beside what that leaves out, and predicts a listener's verdicts."""
