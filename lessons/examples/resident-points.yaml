# Only frame 0 pays for the upload, so the kernel sets the pace. Try upload: every-frame.
title: Points that stay on the device
pipeline:
  upload: once
  frames: 8
  stage-times: {upload: 8ms, compute: 3ms, readback: 1ms, render: 1ms}
