# The default model's critic: flan-t5-base's encoder hears each reply, beside what the reply leaves out.
trainer: critic
encoder: google/flan-t5-base
lora_rank: 16
frozen_layers: 6
encoder_dropout: false
encoder_lr: 8e-4
head_lr: 7e-4
batch_size: 4
epochs: 1
shortlist: 4
