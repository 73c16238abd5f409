title: One set
pipeline:
  points: 10_000_000
  frames: 24
  sets: 1
