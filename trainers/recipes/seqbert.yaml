# SeqBERT: SeqBERT+ without the features.
extends: seqbert-plus
features: []
