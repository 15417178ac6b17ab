# Nothing is learned: the run writes a checkpoint and a card with the baseline's validation figures.
system: textrank
