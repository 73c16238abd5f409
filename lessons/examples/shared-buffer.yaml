# Frames tear: a picture has labels of two frames. A race on a real device may tear nothing.
title: One output for all frames
pipeline:
  fault: shared-buffer
