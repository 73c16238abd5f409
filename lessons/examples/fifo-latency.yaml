# 5 ms of work, yet each frame waits behind another, and is 33 ms old when it is shown.
title: Fast frames wait in line
pipeline:
  sets: 3
  frames: 12
  budget: 17ms
  display: {refresh: 60Hz, mode: fifo}
  stage-times: {upload: 0ms, compute: 5ms, readback: 0ms}
