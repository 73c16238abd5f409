# A race: nothing puts the upload before the kernel. On a real device the labels may still come out right.
title: A kernel that does not wait for its upload
pipeline:
  sets: 1
  frames: 3
  stage-times: {upload: 3ms, compute: 5ms, readback: 2ms, render: 4ms}
  program: |
    void host(void) {
        queue uploads = new_queue(), kernels = new_queue();
        buffer in = new_input(), out = new_output(), staging = new_staging();
        for (int f = 0; f < FRAMES; f++) {
            event sent = upload(uploads, f, in);
            compute(kernels, f, in, out);
            event back = readback(kernels, f, out, staging);
            wait(render(f, staging, back));
        }
    }
