# A small request splits the only large hole, because that comes first. Best fit keeps it for E.
title: First fit splits the large hole
pool: {allocator: first-fit, size: 1000K}
steps:
  - alloc A 500K
  - alloc B 200K
  - alloc C 100K
  - alloc Top 200K
  - free A
  - free C
  - alloc D 90K
  - alloc E 450K
  - defrag
  - alloc E 450K
