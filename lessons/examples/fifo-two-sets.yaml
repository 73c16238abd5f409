# 20 ms of work just misses a refresh, and both sets wait for the next: 30 frames a second.
title: Vsync with two sets halves the frame rate
pipeline:
  sets: 2
  frames: 12
  budget: 17ms
  display: {refresh: 60Hz, mode: fifo}
  stage-times: {upload: 0ms, compute: 20ms, readback: 0ms}
