# The hit test uses the newest pan with the front set's older labels.
title: A click on an old frame
pipeline:
  fault: stale-hit-test
