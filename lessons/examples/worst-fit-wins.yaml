# Cutting the largest hole leaves a remainder that is still of use. First, next and best fit all fail.
title: Worst fit leaves useful remainders
pool:
  allocator: worst-fit
  holes: [300K, 500K]
steps:
  - alloc A 200K
  - alloc B 300K
  - alloc C 300K
