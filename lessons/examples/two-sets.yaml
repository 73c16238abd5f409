# Gaps alternate between 5 and 9 ms. Their mean is 14 / 2 = 7 ms, not the longest stage.
title: Two sets and the swap
pipeline:
  sets: 2
  budget: 8ms
  stage-times: {upload: 3ms, compute: 5ms, readback: 2ms, render: 4ms}
