"""The `voicear` command and the HTTP service."""
