"""From a dump's files to its posts, joined and in thread order."""
