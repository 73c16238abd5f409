# Frames are asked for a little faster than they can be drawn, and nothing checks the set.
title: A set that is already mapped
pipeline:
  fault: double-map
