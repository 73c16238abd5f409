# One frame, sent whole: nothing overlaps, so it takes 4 + 4 + 4 = 12 ms.
title: One frame in one piece
pipeline:
  program: serial
  sets: 1
  frames: 1
  stage-times: {upload: 4ms, compute: 4ms, readback: 4ms}
