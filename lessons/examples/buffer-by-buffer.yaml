# The memory of two-sets, and a period of 5 ms, not 7: no buffer waits for the rest of its set.
title: Two sets, reused buffer by buffer
pipeline:
  program: buffer-by-buffer
  sets: 2
  budget: 8ms
  stage-times: {upload: 3ms, compute: 5ms, readback: 2ms, render: 4ms}
