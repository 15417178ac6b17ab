"""Train the matcher: its two judges, then their calibration."""
