# Next fit goes on into the large hole at the top, though a low one would do. First fit keeps it for E.
title: Next fit eats the large hole
pool: {allocator: next-fit, size: 1000K}
steps:
  - alloc A 200K
  - alloc B 100K
  - alloc C 200K
  - free A
  - alloc D 150K
  - alloc E 450K
