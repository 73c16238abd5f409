# A training loop asks for the same sizes again and again. The first pass reserves three segments;
# the second finds every block in the cache, and never asks the card. Buddy has no room for the 18M tensors.
title: "PyTorch: the second pass is free"
pool: {allocator: pytorch, size: 64M}
steps:
  - alloc weights 18M
  - alloc bias 300K
  - alloc batch 5M
  - alloc hidden 9M
  - alloc grads 18M
  - alloc loss 600K
  - free hidden
  - free batch
  - free loss
  - free grads
  - alloc batch 5M
  - alloc hidden 9M
  - alloc grads 18M
  - alloc loss 600K
  - free hidden
  - free batch
  - free loss
  - free grads
  - empty-cache
