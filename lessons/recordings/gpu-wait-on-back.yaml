title: Waiting on the wrong set
pipeline:
  points: 10_000_000
  frames: 24
  fault: wait-on-back
