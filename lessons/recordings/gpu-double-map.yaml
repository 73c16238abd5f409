title: Reusing a mapped set
pipeline:
  points: 10_000_000
  frames: 24
  fault: double-map
