// One queue and one set: nothing overlaps, so a frame takes the sum of its stages.
void host(void) {
    queue work = new_queue();
    buffer in = new_input(), out = new_output(), staging = new_staging();
    for (int f = 0; f < FRAMES; f++) {
        upload(work, f, in);
        compute(work, f, in, out);        // a queue runs its commands in order
        event back = readback(work, f, out, staging);
        wait(render(f, staging, back));
    }
}
