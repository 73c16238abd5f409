# Small inodes that live long are asked for between large buffers that do not. A slab allocator keeps each size on pages
# of its own, so the buffers' pages come back whole. Under first fit, best fit or TLSF, the inodes lie between the holes
# and the table fails.
title: Slabs keep small objects out of the way
pool: {allocator: slab, size: 16K}
steps:
  - alloc buf1 2000
  - alloc i1 90
  - alloc buf2 2000
  - alloc i2 90
  - alloc buf3 2000
  - alloc i3 90
  - alloc buf4 2000
  - alloc i4 90
  - alloc buf5 2000
  - alloc i5 90
  - free i2
  - alloc i6 80
  - free buf2
  - free buf3
  - free buf4
  - free buf5
  - alloc table 8K
