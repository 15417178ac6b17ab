# MLP: the features alone, one unit at a time.
extends: seqfeats
system: pointwise
grid:
  head_lr: [3e-3, 1e-3]
  mlp_layers: [1, 2]
