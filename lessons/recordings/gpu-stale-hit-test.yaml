title: A stale hit test
pipeline:
  points: 10_000_000
  frames: 24
  fault: stale-hit-test
