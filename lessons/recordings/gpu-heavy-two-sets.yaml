title: A heavy kernel, two sets
pipeline:
  kernel: polygons-brute
  points: 50_000
  frames: 24
  budget: 3.5ms
  sets: 2
