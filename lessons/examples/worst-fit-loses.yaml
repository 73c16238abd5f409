# Small requests wear down the largest hole, so the large request finds none. First and best fit place it.
title: Worst fit wears down the large hole
pool:
  allocator: worst-fit
  holes: [150K, 200K, 600K]
steps:
  - alloc A 120K
  - alloc B 180K
  - alloc C 500K
