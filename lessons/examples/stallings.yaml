# The sizes are those of the example in Stallings, Operating Systems.
title: A textbook example (Stallings)
pool: {size: 1M, min-block: 64K}
steps:
  - alloc A 100K
  - alloc B 240K
  - alloc C 64K
  - alloc D 256K
  - free B
  - free A
  - alloc E 75K
  - free C
  - free E
  - free D
