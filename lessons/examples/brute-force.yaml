# Every edge is tested, so the kernel is the bottleneck. Pin this run, and switch to polygons.
title: Brute force
pipeline:
  kernel: polygons-brute
  points: 20_000
  frames: 6
