# SentEmb (Hazem et al. 2018): sums of word vectors. --architecture cbow trains them as CBOW, not skip-gram.
trainer: retriever
system: sentemb
