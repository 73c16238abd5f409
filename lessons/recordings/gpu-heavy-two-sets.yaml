title: A heavy kernel, two sets
pipeline:
  kernel: polygons-brute
  points: 50_000
  frames: 24
  budget: 2.6ms
  sets: 2
