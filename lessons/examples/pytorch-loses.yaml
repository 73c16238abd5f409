# Two small tensors that live long keep two large segments from going back to the card.
# The last request fails with only 5M of 80M allocated. Best fit has room for it.
title: "PyTorch: reserved but unallocated"
pool: {allocator: pytorch, size: 80M}
steps:
  - alloc batch 32M
  - free batch
  - alloc stats 2M
  - alloc copy 3M on 1
  - alloc scratch 16M on 1
  - free scratch
  - alloc sample 12M on 2
  - free sample
  - alloc logits 36M
