# The pool defragments after any free that leaves more than 30% recoverable by compaction.
title: Defragmenting by threshold
pool: {size: 256M, auto-defrag: 30%}
steps:
  - alloc A 32M
  - alloc B 32M
  - alloc C 30M
  - alloc D 32M
  - alloc E 128M
  - free A
  - free D
  - alloc F 60M
