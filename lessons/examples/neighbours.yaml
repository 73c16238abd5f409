# B and C lie side by side, but each has another buddy. So 512K is free, and E still fails.
title: Neighbours are not always buddies
pool: {size: 1M, min-block: 64K}
steps:
  - alloc A 256K
  - alloc B 256K
  - alloc C 256K
  - alloc D 256K
  - free B
  - free C
  - alloc E 512K
  - free D
  - alloc E 512K
