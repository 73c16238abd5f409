title: One set, reused buffer by buffer
pipeline:
  points: 10_000_000
  frames: 24
  sets: 1
  program: buffer-by-buffer
