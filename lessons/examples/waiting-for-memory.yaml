# Lanes stand idle because the pool is full. Small overtakes Second, and two tasks share one reserved block.
title: Tasks that wait for memory
pool: {size: 512M}
steps:
  - reserve Scratch 64M
tasks:
  - {name: First, device: gpu, time: 6ms, memory: 200M}
  - {name: Second, device: gpu, time: 4ms, memory: 256M}
  - {name: Small, device: gpu, time: 2ms, memory: 100M}
  - {name: Sort, device: cpu, time: 3ms, memory: Scratch}
  - {name: Scan, device: cpu, time: 3ms, memory: Scratch}
  - {name: Join, device: any, time: 2ms, memory: 64M, after: [First, Second, Scan]}
