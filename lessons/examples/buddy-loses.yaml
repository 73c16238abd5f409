# Each request is just past a power of two, so 520K fill the pool. The fits, TLSF and an arena have room for D.
title: Buddy runs out by internal fragmentation
pool: {size: 1M, min-block: 64K}
steps:
  - alloc A 130K
  - alloc B 260K
  - alloc C 130K
  - alloc D 270K
