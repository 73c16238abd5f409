# These tasks run the real kernels on streams, or the same kernels in Java on workers.
title: Clustering as tasks
scheduler: {policy: critical-path}
tasks:
  - {name: load, device: cpu, time: 1ms}
  - {name: countries, device: gpu, cluster: {kernel: polygons, points: 4_000_000}, after: [load]}
  - {name: cells, device: gpu, cluster: {kernel: grid, points: 4_000_000}, after: [load]}
  - {name: preview, device: cpu, cluster: {kernel: polygons, points: 100_000}, after: [load]}
  - {name: draw, device: cpu, time: 1ms, after: [countries, cells, preview]}
