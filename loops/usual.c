#if 0
The loop of a scenario that names no program. The scenario's settings choose among the branches, and the window shows
what is left. Where there is only one of something, as one input for all frames, its [s] and [SETS] are left out too.
With every setting at its default this is whole-sets.c.
#endif
void host(void) {
    queue uploads = new_queue(), kernels = new_queue(), readbacks = new_queue();
    buffer in[SETS], out[SETS], staging[SETS];
#if NO_BACKPRESSURE
#elif DISPLAY
    event released[SETS] = {0};   // 0 is an event that is already complete
#else
    event drawn[SETS] = {0};   // 0 is an event that is already complete
#endif
#if SHARED_BUFFER
    out = shared_output();
    staging = new_staging();
#endif
#if ONCE
    in = new_input();
#endif
#if !NO_BACKPRESSURE && !(SHARED_BUFFER && (ONCE || PER_FRAME))
    for (int s = 0; s < SETS; s++) {
#  if !PER_FRAME && !ONCE
        in[s] = new_input();
#  endif
#  if !PER_FRAME && !SHARED_BUFFER
        out[s] = new_output();
#  endif
#  if !SHARED_BUFFER
        staging[s] = new_staging();
#  endif
    }
#endif
#if ONCE
    event sent = upload(uploads, 0, in);   // the points stay on the device
#endif
#if SKIPS || DOUBLE_MAP
    int s = 0;
#endif
    for (int f = 0; f < FRAMES; f++) {
#if TICKS
        next_tick();
#endif
#if NO_BACKPRESSURE
        if (out_of_sets(f)) continue;   // SplitSwap can show no more than 16
#elif DOUBLE_MAP
        if (!request_map(f, staging[s])) continue;
#elif SKIPS
#  if DISPLAY
        event last = released[s];
#  elif WAIT_ON_BACK
        event last = drawn[(s + SETS - 1) % SETS];
#  else
        event last = drawn[s];
#  endif
        if (!done(last)) {
            skip(f, last);
            continue;
        }
#elif MAILBOX && !PER_FRAME && !SHARED_BUFFER
        int s = wait_any(released, SETS);   // whichever set the screen lets go of first
#else
        int s = f % SETS;
#  if DISPLAY
        wait(released[s]);   // a set is free once the screen has let go of it
#  elif !WAIT_ON_BACK
        wait(drawn[s]);   // a set is free once its last frame has been drawn
#  endif
#endif
#if DRIVER && !ONCE
        in[s] = driver_input();
#elif PER_FRAME && !ONCE
        in[s] = new_input();
#endif
#if DRIVER && !SHARED_BUFFER
        out[s] = driver_output();
#elif PER_FRAME && !SHARED_BUFFER
        out[s] = new_output();
#endif
#if NO_BACKPRESSURE
        staging = new_staging();
#endif
#if CHUNKS > 1 && READBACK
        event back = 0;
        for (int c = 0; c < CHUNKS; c++) {
            buffer points = part(in[s], c, CHUNKS), labels = part(out[s], c, CHUNKS);
#  if !ONCE
            event sent = upload(uploads, f, points);
#  endif
            event labelled = compute(kernels, f, points, labels, sent);
            back = readback(readbacks, f, labels, part(staging[s], c, CHUNKS), labelled);
        }
#else
#  if CHUNKS > 1 && !ONCE
        event sent = 0;
        for (int c = 0; c < CHUNKS; c++)
            sent = upload(uploads, f, part(in[s], c, CHUNKS));
#  elif !ONCE
        event sent = upload(uploads, f, in[s]);
#  endif
        event labelled = compute(kernels, f, in[s], out[s], sent);
        event back = readback(readbacks, f, out[s], staging[s], labelled);
#endif
#if DISPLAY || NO_BACKPRESSURE
        event drawn = render(f, staging[s], back);
#else
        drawn[s] = render(f, staging[s], back);
#endif
#if DISPLAY && NO_BACKPRESSURE
        event released = present(f, staging, drawn);
#elif DISPLAY
        released[s] = present(f, staging[s], drawn);
#endif
#if PER_FRAME && !ONCE
        release(in[s], drawn[s]);
#endif
#if PER_FRAME && !SHARED_BUFFER
        release(out[s], drawn[s]);
#endif
#if DISPLAY && NO_BACKPRESSURE
        release(staging, released);
#elif NO_BACKPRESSURE
        release(staging, drawn);
#endif
#if WAIT_ON_BACK && (!SKIPS || DISPLAY)
        wait(drawn[s]);
#endif
#if STALE_HIT_TEST && SETS > 1
        pick(f, f + SETS - 1, drawn[s]);   // a click on frame f, with the newest frame's pan
#elif STALE_HIT_TEST
        pick(f, f + 1, drawn[s]);   // a click on frame f, with the newest frame's pan
#elif CLICKS
        pick(f, f, drawn[s]);   // a click on frame f, with its own pan
#endif
#if SKIPS || DOUBLE_MAP
        s = (s + 1) % SETS;
#endif
    }
}
