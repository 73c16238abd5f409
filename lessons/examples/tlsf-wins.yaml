# The bitmaps lead F to the smaller hole, as best fit's search of every hole would, and that leaves the larger for G.
# First fit cuts F from the larger hole, and G fails. Buddy rounds so much that E fails.
title: TLSF finds a good fit without a search of the holes
pool: {allocator: tlsf, size: 8K}
steps:
  - alloc A 3000
  - alloc B 200
  - alloc C 1200
  - alloc D 200
  - alloc E 3400
  - free A
  - free C
  - alloc F 1100
  - alloc G 2900
  - free B
