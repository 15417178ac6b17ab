"""Questions judged against titles and passages: what the matcher learns from."""
