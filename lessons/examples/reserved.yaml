# A block shrinks in place but grows by moving. Reserved blocks never move, and can keep a pool scattered.
title: Resizing and reserving
pool: {size: 256M}
steps:
  - reserve Screen 64M
  - alloc A 20M
  - alloc B 32M
  - reserve Font 32M
  - realloc A 50M
  - realloc B 10M
  - free A
  - free B
  - alloc C 100M
  - defrag
