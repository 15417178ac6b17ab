"""Whether a thread answers a question: two trained judges, their calibration, and checks that overrule them."""
