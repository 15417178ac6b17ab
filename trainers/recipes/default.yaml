# SeqBERT+ on a small cross-encoder, trained as a LoRA adapter. docs/models.md has the two passes that make the
# model that ships.
system: sequence
encoder: cross-encoder/ms-marco-MiniLM-L6-v2
# The two embedding groups are left out: a tagger and a second encoder would slow the start and every answer.
features: [positional, lexical_similarity, lexical, structural]
max_pair_tokens: 96
lora_rank: 16
encoder_dropout: false
encoder_lr: 6e-4
head_lr: 1.5e-3
listwise_weight: 1
epochs: 1
