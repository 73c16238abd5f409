# Large enough that a GPU's upload and readback overlap where you can see it.
title: Ten million points
pipeline:
  points: 10_000_000
  sets: 2
  frames: 24
