title: Points that stay on the device
pipeline:
  points: 10_000_000
  frames: 24
  upload: once
