# The tightest fit leaves a splinter that nothing can use. First fit places all three.
title: Best fit leaves splinters
pool:
  allocator: best-fit
  holes: [1300K, 1200K]
steps:
  - alloc A 1000K
  - alloc B 1100K
  - alloc C 250K
