# The points go up once and only a picture comes back, so a frame costs little more than its kernels.
title: Ten million points that stay on the device
pipeline:
  points: 10_000_000
  upload: once
  readback: false
  sets: 2
  frames: 24
