// Draws into whichever set the screen lets go of first. It needs a display, and at least two sets.
void host(void) {
    queue uploads = new_queue(), kernels = new_queue(), readbacks = new_queue();
    buffer in[SETS], out[SETS], staging[SETS];
    event released[SETS] = {0};
    for (int s = 0; s < SETS; s++) {
        in[s] = new_input();
        out[s] = new_output();
        staging[s] = new_staging();
    }
    for (int f = 0; f < FRAMES; f++) {
        int s = wait_any(released, SETS);
        event sent = upload(uploads, f, in[s]);
        event labelled = compute(kernels, f, in[s], out[s], sent);
        event back = readback(readbacks, f, out[s], staging[s], labelled);
        event drawn = render(f, staging[s], back);
        released[s] = present(f, staging[s], drawn);
    }
}
