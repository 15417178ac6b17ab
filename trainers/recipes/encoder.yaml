# Fine-tune a sentence-transformers model on titles with their bodies and answers.
trainer: retriever
system: encoder
