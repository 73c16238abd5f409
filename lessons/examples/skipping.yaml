# Frames are asked for every 6 ms, but two sets give one every 7 ms. Try when-busy: wait.
title: Skipping frames to keep time
pipeline:
  interval: 6ms
  when-busy: skip
  stage-times: {upload: 3ms, compute: 5ms, readback: 2ms, render: 4ms}
