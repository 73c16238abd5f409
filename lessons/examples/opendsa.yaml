# The sizes are those of OpenDSA's example. No real device has sub-buffers this small.
title: A pool of 256 bytes (OpenDSA)
pool: {size: 256}
steps:
  - alloc A 5
  - alloc B 20
  - alloc C 30
  - alloc D 50
  - free C
