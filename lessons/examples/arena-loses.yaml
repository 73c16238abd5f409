# One small block lives on, so nothing that is freed ever comes back. First fit uses the same 300K each time.
title: One block keeps a whole arena
pool: {allocator: arena, size: 1M}
steps:
  - alloc Log 60K
  - alloc A 300K
  - free A
  - alloc B 300K
  - free B
  - alloc C 300K
  - free C
  - alloc D 300K
  - free Log
  - alloc D 300K
