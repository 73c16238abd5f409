title: One set, in four chunks
pipeline:
  points: 10_000_000
  frames: 24
  sets: 1
  program: chunk-by-chunk
  chunks: 4
