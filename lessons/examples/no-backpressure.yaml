# Each frame takes new buffers and nothing waits, until the pool is full.
title: No backpressure
pipeline:
  fault: no-backpressure
