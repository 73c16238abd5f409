# The screen keeps a set until another replaces it, and the loop has no other. Try sets: 2.
title: Waiting for the set that is on screen
pipeline:
  program: swap-chain
  sets: 1
  frames: 4
  budget: 17ms
  display: {refresh: 60Hz, mode: fifo}
  stage-times: {upload: 3ms, compute: 5ms, readback: 2ms, render: 4ms}
