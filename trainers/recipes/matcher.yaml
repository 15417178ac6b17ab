# The matcher that `ask` uses. Titles are short and differ subtly, so they get the larger encoder, which the default
# reformulator downloads anyway. Passages are long and many, so they get a small one that was trained on web searches.
trainer: matcher
encoder: google/flan-t5-base
title_prompt: "Same question? A: {question} B: {text}"
frozen_layers: 4
encoder_lr: 1e-3
passage_encoder: cross-encoder/ms-marco-MiniLM-L6-v2
passage_lr: 3e-4
lora_rank: 16
encoder_dropout: false
head_lr: 5e-4
batch_size: 32
epochs: 1
unseen: [beer, vegetarianism]
