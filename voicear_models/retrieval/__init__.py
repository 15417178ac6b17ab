"""Find the thread that asks the same question: the retrievers, and the index behind `voicear ask`."""
