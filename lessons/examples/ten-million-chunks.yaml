# One set, sent in eight chunks, so that the transfers of a single frame overlap on a GPU.
title: Ten million points in chunks
pipeline:
  points: 10_000_000
  chunks: 8
  sets: 1
  frames: 24
