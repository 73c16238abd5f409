# A third set keeps the kernel busy while a frame waits for its refresh: 50 frames a second.
title: Vsync with three sets
pipeline:
  sets: 3
  frames: 20
  budget: 17ms
  display: {refresh: 60Hz, mode: fifo}
  stage-times: {upload: 0ms, compute: 20ms, readback: 0ms}
