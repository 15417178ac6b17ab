# SeqFeats: SeqBERT+ without the encoder.
system: sequence
encoder: none
epochs: 12
patience: 3
remove_brackets: true
grid:
  head_lr: [3e-3, 1e-3]
