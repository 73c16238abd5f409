# The textbook's exercise. Only best fit places all four; try the others with --allocator.
title: Five holes and four requests
pool:
  allocator: first-fit
  holes: [100K, 500K, 200K, 300K, 600K]
steps:
  - alloc A 212K
  - alloc B 417K
  - alloc C 112K
  - alloc D 426K
