# With an engine for each direction, this order of issue takes 6 ms too.
title: Stage by stage, two copy engines
pipeline:
  program: stage-by-stage
  chunks: 4
  copy-engines: 2
  sets: 1
  frames: 1
  stage-times: {upload: 4ms, compute: 4ms, readback: 4ms}
