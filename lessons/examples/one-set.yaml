# A frame costs the sum of its stages: 3 + 5 + 2 + 4 = 14 ms.
title: One set, so every stage waits
pipeline:
  sets: 1
  budget: 8ms
  stage-times: {upload: 3ms, compute: 5ms, readback: 2ms, render: 4ms}
