# A frame is swapped in partway through a refresh, so the top of the screen is from the frame before.
title: Without vsync the picture tears
pipeline:
  sets: 2
  frames: 8
  budget: 17ms
  display: {refresh: 60Hz, mode: immediate}
  stage-times: {upload: 0ms, compute: 12ms, readback: 0ms}
