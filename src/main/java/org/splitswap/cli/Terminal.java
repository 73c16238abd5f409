package org.splitswap.cli;

import java.io.PrintWriter;
import org.splitswap.base.Counts;
import org.splitswap.base.Progress;
import org.splitswap.base.RightToLeft;
import org.splitswap.base.Times;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Devices;
import org.splitswap.run.engine.RunSource;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.result.SavedRun;

/** What commands work with. Results go to {@code out}; progress and notes go to {@code err}. */
record Terminal(Devices devices, PrintWriter out, PrintWriter err) {
    /** Work that ends sooner shows no progress, and longer work shows it this often. */
    private static final long PROGRESS_NANOS = 4 * Times.SECOND;

    void note(String sentence) {
        err.println(printable(sentence));
        err.flush();
    }

    void print(String line) {
        out.println(printable(line));
    }

    SavedRun obtain(RunSource runSource, DeviceChoice device) {
        SavedRun saved = runSource.obtain(new Runner(devices), device, progress());
        saved.run().notes().forEach(this::note);
        if (runSource instanceof RunSource.Saved && !device.equals(DeviceChoice.AUTO)) {
            note("A saved run keeps its own times, so --device has no effect.");
        }
        return saved;
    }

    Progress progress() {
        return Progress.throttled(
                PROGRESS_NANOS,
                false,
                (activity, share) -> note(activity + "…" + (share < 0 ? "" : " " + Counts.percent(share))));
    }

    /** A name from a file must not be able to steer the terminal, nor turn the rest of its line round. */
    private static String printable(String text) {
        return RightToLeft.isolateIn(text.replaceAll("\\p{Cc}", " "));
    }
}
