# BERT: a binary classifier on the encoder's first token.
extends: bert-plus
features: []
mlp_layers: 0
grid:
  encoder_lr: [2e-5, 5e-6]
  head_lr: [1e-3, 3e-4]
