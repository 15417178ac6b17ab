"""Models that find an answer and choose what to say of it."""
