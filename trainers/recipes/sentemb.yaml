# SentEmb (Hazem et al. 2018): sums of skip-gram word vectors.
trainer: retriever
system: sentemb
