title: A heavy kernel, two sets
pipeline:
  kernel: polygons-brute
  points: 50_000
  frames: 24
  budget: 3ms
  sets: 2
