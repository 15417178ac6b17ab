# BERT+: the features joined to the encoder's first token, then an MLP.
system: pointwise
encoder: google-bert/bert-base-uncased
remove_brackets: true
grid:
  encoder_lr: [2e-5, 5e-6]
  head_lr: [1e-3, 3e-4]
  mlp_layers: [1, 2]
