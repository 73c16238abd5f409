# One task succeeds at its second try, one fails for good, and one can never get its memory.
title: Retries, failure and a task that never fits
pool: {size: 256M}
steps:
  - reserve Cache 128M
tasks:
  - {name: load, device: cpu, time: 2ms}
  - {name: flaky, device: gpu, time: 2ms, memory: 32M, after: [load], fails: 1, retries: 2}
  - {name: broken, device: cpu, time: 3ms, memory: 32M, after: [load], fails: 1}
  - {name: greedy, device: gpu, time: 1ms, memory: 200M, after: [load]}
  - {name: report, device: cpu, time: 2ms, after: [flaky]}
  - {name: upload, device: cpu, time: 1ms, after: [broken]}
  - {name: notify, device: cpu, time: 1ms, after: [upload, greedy]}
