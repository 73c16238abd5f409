# Each upload is issued behind a readback that waits for its kernel: 12 ms, as with no chunks.
title: Chunk by chunk, one copy engine
pipeline:
  program: chunk-by-chunk
  chunks: 4
  copy-engines: 1
  sets: 1
  frames: 1
  stage-times: {upload: 4ms, compute: 4ms, readback: 4ms}
