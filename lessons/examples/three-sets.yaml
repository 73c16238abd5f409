# The longest stage sets the pace, 5 ms, and a frame's latency grows to 15 ms.
title: Three sets keep the kernel busy
pipeline:
  sets: 3
  budget: 8ms
  stage-times: {upload: 3ms, compute: 5ms, readback: 2ms, render: 4ms}
