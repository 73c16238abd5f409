# First fit fills the low holes, and so keeps the large one at the top whole. Next, best and worst fit all fail.
title: First fit places them all
pool:
  allocator: first-fit
  holes: [200K, 150K, 400K]
steps:
  - alloc A 100K
  - alloc B 150K
  - alloc C 100K
  - alloc D 400K
