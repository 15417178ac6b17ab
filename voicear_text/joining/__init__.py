"""Step 4: join spoken sentences into readable units."""
