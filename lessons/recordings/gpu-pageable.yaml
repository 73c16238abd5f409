title: Memory that is not pinned
pipeline:
  points: 10_000_000
  frames: 24
  pinned: false
