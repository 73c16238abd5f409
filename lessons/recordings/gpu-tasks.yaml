title: A task graph
scheduler: {policy: least-loaded, streams: 1, workers: 2}
tasks:
  - {name: load, device: cpu, time: 2ms, memory: 16M}
  - {name: stats, time: {cpu: 3ms, gpu: 4ms}, memory: 16M, after: [load]}
  - {name: blur, time: {cpu: 9ms, gpu: 3ms}, memory: 64M, after: [load]}
  - {name: crop, time: {cpu: 2ms, gpu: 1ms}, memory: 32M, after: [load]}
  - {name: edges, time: {cpu: 8ms, gpu: 2ms}, memory: 64M, after: [load]}
  - {name: trace, time: {cpu: 7ms, gpu: 5ms}, memory: 32M, after: [edges]}
  - {name: blend, time: {cpu: 4ms, gpu: 1ms}, memory: 64M, after: [blur, crop]}
  - {name: save, time: {cpu: 2ms, gpu: 3ms}, after: [stats, trace, blend]}
