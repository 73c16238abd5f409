title: A heavy kernel, one set
pipeline:
  kernel: polygons-brute
  points: 50_000
  frames: 24
  budget: 3ms
  sets: 1
