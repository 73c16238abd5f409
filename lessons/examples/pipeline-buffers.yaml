# Each input is 10,000,000 bytes and each output 5,000,000, which buddy rounds up to 16M and 8M: about 40% of its blocks is waste.
# Choose Compare above the pool, or run: splitswap compare pipeline-buffers --allocators all
title: The pipeline's own buffers
pool: {size: 64M}
pipeline:
  kernel: grid
  points: 1_250_000
  sets: 2
  frames: 4
