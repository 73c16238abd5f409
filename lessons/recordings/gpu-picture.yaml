title: Only the picture comes back
pipeline:
  points: 10_000_000
  frames: 96
  upload: once
  readback: false
