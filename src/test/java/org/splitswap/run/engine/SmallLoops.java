package org.splitswap.run.engine;

import org.splitswap.run.result.Run;

/** Short host loops for tests, on the model and with the textbook's stage times. */
public final class SmallLoops {
    /** The line of the first statement of a loop's body. */
    public static final int FIRST_LINE = 6;

    private SmallLoops() {}

    /**
     * A loop with the queues q and k, one set (in, out, st) and an event e. Each statement of its body gets a line of its own.
     *
     * @param keys more keys of the pipeline, with commas between
     */
    public static Run run(String body, String keys) {
        String program =
                "void host(void) {\\nqueue q = new_queue(), k = new_queue();\\nbuffer in = new_input(), out = new_output(), st = new_staging();\\nevent e = 0;\\nfor (int f = 0; f < FRAMES; f++) {\\n"
                        + body.replace("; ", ";\\n") + "\\n}\\n}\\n";
        return with(keys + ", program: \"" + program + "\"");
    }

    /** A small pipeline with these keys. */
    public static Run with(String keys) {
        return Runs.modelled("{pipeline: {kernel: grid, points: 256, %s, %s}}".formatted(Runs.TEXTBOOK_TIMES, keys));
    }
}
