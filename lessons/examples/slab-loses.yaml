# Each size class takes a whole page for its first object. Four small objects hold all four pages, so E fails with 97% of
# the pool free, until one slab is empty. Buddy and the fits have room for it.
title: One object pins a whole slab
pool: {allocator: slab, size: 16K}
steps:
  - alloc A 30
  - alloc B 60
  - alloc C 90
  - alloc D 180
  - alloc E 500
  - free B
  - alloc E 500
