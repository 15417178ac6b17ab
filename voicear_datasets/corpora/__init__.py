"""From threads to the three dataset repositories: their rows, files, statistics and cards."""
