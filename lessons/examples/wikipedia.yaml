# The sizes are those of the example in Wikipedia's article on buddy memory allocation.
title: A minimum block of 64K (Wikipedia)
pool: {size: 1M, min-block: 64K}
steps:
  - alloc A 34K
  - alloc B 66K
  - alloc C 35K
  - alloc D 67K
  - free B
  - free D
  - free A
  - free C
