# A's hole of 1,000 bytes is filed in class 992-1007. A request of 1,000 is rounded up to class 1008, so C passes over
# it, while D's 992 takes it. In the end F fails beside a hole of just its size. First fit and best fit place them all.
title: TLSF passes over a hole that fits exactly
pool: {allocator: tlsf, size: 4K}
steps:
  - alloc A 1000
  - alloc B 200
  - free A
  - alloc C 1000
  - alloc D 992
  - free D
  - alloc E 1800
  - alloc F 1000
