# First fit looks at the four splinters again for each request. Next fit passes them once.
title: Next fit skips the splinters
pool:
  allocator: next-fit
  holes: [40K, 30K, 50K, 40K, 400K]
steps:
  - alloc A 80K
  - alloc B 60K
  - alloc C 70K
  - alloc D 60K
  - alloc E 90K
