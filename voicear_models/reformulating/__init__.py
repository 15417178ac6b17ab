"""From a question and its answer to the words to speak."""
