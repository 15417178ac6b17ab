# SeqBERT+: the encoder and all features, then a BiLSTM and a CRF.
system: sequence
encoder: google-bert/bert-base-uncased
remove_brackets: true
grid:
  encoder_lr: [2e-5, 5e-6]
  head_lr: [1e-3, 3e-4]
