title: New buffers from the pool
pipeline:
  points: 10_000_000
  frames: 24
  buffers: pool-per-frame
