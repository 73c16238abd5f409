# A device caps the size of one buffer, so a large pool is several roots. Tiny needs the zoom.
title: Four roots and a tiny block
pool: {size: 4G, max-block: 1G}
steps:
  - alloc Mesh 300M
  - alloc Texture 128M
  - alloc Tiny 3K
  - alloc Volume 1G
  - alloc Huge 1.5G
  - free Tiny
  - free Mesh
  - free Texture
