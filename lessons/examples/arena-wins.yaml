# The blocks of a frame die together, so one reset frees them all, with no search and no rounding. Buddy runs out.
title: An arena for each frame's blocks
pool: {allocator: arena, size: 1M}
steps:
  - alloc Mesh 300K
  - alloc Lights 140K
  - alloc Shadows 330K
  - alloc Text 130K
  - free Lights
  - free Mesh
  - free Text
  - free Shadows
  - alloc Mesh 350K
  - alloc Lights 150K
  - alloc Shadows 330K
  - free Mesh
  - free Lights
  - free Shadows
