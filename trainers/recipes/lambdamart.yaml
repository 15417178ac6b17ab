# LambdaMART: pairwise ranking over the features.
system: lambdamart
trees: 100
leaves: 10
remove_brackets: true
grid:
  head_lr: [0.1, 0.05]
