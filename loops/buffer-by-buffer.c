// Each buffer is reused as soon as its own reader is done.
void host(void) {
    queue uploads = new_queue(), kernels = new_queue(), readbacks = new_queue();
    buffer in[SETS], out[SETS], staging[SETS];
    event labelled[SETS] = {0}, back[SETS] = {0}, drawn[SETS] = {0};
    for (int s = 0; s < SETS; s++) {
        in[s] = new_input();
        out[s] = new_output();
        staging[s] = new_staging();
    }
    for (int f = 0; f < FRAMES; f++) {
        int s = f % SETS;
        wait(labelled[s]);   // the kernel has read this input
        event sent = upload(uploads, f, in[s]);
        // The output is free once it has been read back, and the staging once it has been drawn.
        labelled[s] = compute(kernels, f, in[s], out[s], sent, back[s]);
        back[s] = readback(readbacks, f, out[s], staging[s], labelled[s], drawn[s]);
        drawn[s] = render(f, staging[s], back[s]);
    }
}
