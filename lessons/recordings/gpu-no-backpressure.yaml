title: No backpressure
pool: {size: 1G}
pipeline:
  points: 10_000_000
  frames: 24
  fault: no-backpressure
