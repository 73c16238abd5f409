# The textbook's exercise, which first, next and worst fit all fail.
title: Best fit places them all
pool:
  allocator: best-fit
  holes: [100K, 500K, 200K, 300K, 600K]
steps:
  - alloc A 212K
  - alloc B 417K
  - alloc C 112K
  - alloc D 426K
