# SeqBERT+ that reads the whole answer in one pass of flan-t5-base's encoder, trained as a LoRA adapter.
system: sequence
encoder: google/flan-t5-base
reads: answer
prompt: "Which sentence best answers the question? Question: {question} Answer:"
# The two embedding groups are left out: a tagger and a second encoder would slow the start and every answer.
features: [positional, lexical_similarity, lexical, structural]
lora_rank: 32
frozen_layers: 6
encoder_dropout: false
encoder_lr: 1.2e-3
head_lr: 1e-3
listwise_weight: 2
trait_weight: 0.6
epochs: 1
