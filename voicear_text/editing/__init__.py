"""Step 5: fit a unit to its place in a reply."""
