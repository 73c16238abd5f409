# Each refresh shows the newest frame and the others are dropped, so a frame is about 7 ms old.
title: A mailbox shows the newest frame
pipeline:
  sets: 3
  frames: 36
  budget: 17ms
  display: {refresh: 60Hz, mode: mailbox}
  stage-times: {upload: 0ms, compute: 5ms, readback: 0ms}
