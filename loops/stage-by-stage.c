// A queue for each chunk. All uploads are issued first, then all kernels, then all readbacks.
void host(void) {
    queue q[CHUNKS];
    for (int c = 0; c < CHUNKS; c++)
        q[c] = new_queue();
    buffer in = new_input(), out = new_output(), staging = new_staging();
    for (int f = 0; f < FRAMES; f++) {
        for (int c = 0; c < CHUNKS; c++)
            upload(q[c], f, part(in, c, CHUNKS));
        for (int c = 0; c < CHUNKS; c++)
            compute(q[c], f, part(in, c, CHUNKS), part(out, c, CHUNKS));
        for (int c = 0; c < CHUNKS; c++)
            readback(q[c], f, part(out, c, CHUNKS), part(staging, c, CHUNKS));
        for (int c = 0; c < CHUNKS; c++)
            finish(q[c]);
        wait(render(f, staging));
    }
}
