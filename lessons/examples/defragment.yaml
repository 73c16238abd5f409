# Half the pool is free, but in four pieces. Two moves put that right.
title: Enough memory, yet it fails
pool: {size: 512M}
steps:
  - alloc A 64M
  - alloc B 60M
  - alloc C 50M
  - alloc D 64M
  - alloc E 64M
  - alloc F 40M
  - alloc G 64M
  - alloc H 64M
  - free B
  - free D
  - free F
  - free H
  - alloc Big 200M
  - defrag
  - alloc Big 200M
