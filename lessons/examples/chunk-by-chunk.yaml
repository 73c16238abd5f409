# Each chunk is uploaded while the one before it is computed: 6 ms, not 12.
title: Chunk by chunk, two copy engines
pipeline:
  program: chunk-by-chunk
  chunks: 4
  copy-engines: 2
  sets: 1
  frames: 1
  stage-times: {upload: 4ms, compute: 4ms, readback: 4ms}
