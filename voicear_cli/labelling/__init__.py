"""The page of `voicear label`, and its routes."""
