title: One output for all frames
pipeline:
  points: 1_000_000
  frames: 24
  sets: 3
  fault: shared-buffer
