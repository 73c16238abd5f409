# The memory of ten-million, with each buffer reused as soon as its own reader is done.
title: Ten million points, buffer by buffer
pipeline:
  points: 10_000_000
  program: buffer-by-buffer
  sets: 2
  frames: 24
