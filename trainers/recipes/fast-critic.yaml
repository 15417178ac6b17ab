# The fast model's critic, which goes by a reply's features alone.
trainer: critic
scorer: fast
encoder: none
head_lr: 2e-3
weight_decay: 0.1
batch_size: 16
epochs: 10
patience: 10
