# Twice the memory, and still serial.
title: Waiting on the wrong set
pipeline:
  fault: wait-on-back
