"""Step 2: take out of a sentence what has no sound, or says nothing to a listener."""
