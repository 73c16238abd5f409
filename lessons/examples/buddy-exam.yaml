# An exam's conventions. The header pushes B and D into the next order, and C just fits in one page.
title: Pages, orders and a header
pool:
  size: 16 pages
  page: 4K
  header: 16
  base: 64K
steps:
  - alloc A 3 pages
  - alloc B 1 page
  - alloc C 4080
  - alloc D order 2
  - free B
  - alloc E 2 pages
  - free C
  - alloc E 2 pages
