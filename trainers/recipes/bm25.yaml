# BM25 learns nothing: this saves it with a card of its validation results.
trainer: retriever
system: bm25
