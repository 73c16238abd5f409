# All uploads are issued before any readback, so the one copy engine is never idle: 8 ms.
title: Stage by stage, one copy engine
pipeline:
  program: stage-by-stage
  chunks: 4
  copy-engines: 1
  sets: 1
  frames: 1
  stage-times: {upload: 4ms, compute: 4ms, readback: 4ms}
