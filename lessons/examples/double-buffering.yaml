# A million points are sorted into countries, twelve times, on the best device there is.
title: Double buffering
pipeline:
  kernel: polygons
  points: 1_000_000
  sets: 2
