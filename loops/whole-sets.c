void host(void) {
    queue uploads = new_queue(), kernels = new_queue(), readbacks = new_queue();
    buffer in[SETS], out[SETS], staging[SETS];
    event drawn[SETS] = {0};   // 0 is an event that is already complete
    for (int s = 0; s < SETS; s++) {
        in[s] = new_input();
        out[s] = new_output();
        staging[s] = new_staging();
    }
    for (int f = 0; f < FRAMES; f++) {
        int s = f % SETS;
        wait(drawn[s]);   // a set is free once its last frame has been drawn
        event sent = upload(uploads, f, in[s]);
        event labelled = compute(kernels, f, in[s], out[s], sent);
        event back = readback(readbacks, f, out[s], staging[s], labelled);
        drawn[s] = render(f, staging[s], back);
    }
}
