"""Running exported models quickly, without torch."""
