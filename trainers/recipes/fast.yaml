# SeqBERT+ that reads the whole answer in one pass of MiniLM.
extends: default
encoder: cross-encoder/ms-marco-MiniLM-L6-v2
prompt: "{question}"
window_tokens: 256
frozen_layers: 0
encoder_lr: 6e-4
head_lr: 1.5e-3
