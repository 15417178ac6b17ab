"""Words, tags and overlap, by which features and labels compare texts."""
