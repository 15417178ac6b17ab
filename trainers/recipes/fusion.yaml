# BM25 fused with an encoder as it is, which may be one that the recipe `encoder` wrote.
trainer: retriever
system: fusion
