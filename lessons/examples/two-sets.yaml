# A frame keeps its whole set, so the mean gap is 14 / 2 = 7 ms. The example buffer-by-buffer reaches 5 ms.
title: Two sets and the swap
pipeline:
  sets: 2
  budget: 8ms
  stage-times: {upload: 3ms, compute: 5ms, readback: 2ms, render: 4ms}
