# Buddy keeps blocks of one size together, so A and C merge. The fits and TLSF put B between them, and E fails.
title: Buddy keeps like sizes together
pool: {size: 1M, min-block: 64K}
steps:
  - alloc A 128K
  - alloc B 256K
  - alloc C 128K
  - alloc D 512K
  - free A
  - free C
  - alloc E 256K
