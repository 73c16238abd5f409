title: New buffers from the driver
pipeline:
  points: 10_000_000
  frames: 24
  buffers: driver-per-frame
