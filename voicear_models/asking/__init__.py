"""From a spoken question to a credited answer in an index."""
