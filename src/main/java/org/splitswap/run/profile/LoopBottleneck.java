package org.splitswap.run.profile;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.FramePace;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.HostEvent;
import org.splitswap.runtime.pipeline.Presented;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.pipeline.StageTimes;

/**
 * What sets the pace of a loop that has no formula, judged by what was seen.
 *
 * <p>Unless an engine is saturated, it walks back from the command that started last, through whatever each waited for
 * last. On that chain some waits are in the nature of the work, such as a kernel's for its own upload. Each of the others
 * is blamed for the time since the one before it, unless most of the run goes on handing over from one command to the next.
 */
final class LoopBottleneck {
    /** A command on the chain, and the one that it waited for. On a device it starts {@code lateNanos} after that ends. */
    private record Link(
            FrameStage work,
            Wait waited,
            long startNanos,
            long lateNanos,
            @Nullable Link before) {}

    private LoopBottleneck() {}

    static String of(Run run, FramePace pace, double saturated) {
        StageTimes stages = pace.seen().stages();
        double busy = saturated * (pace.hasPeriod() ? pace.periodNanos() : pace.latencyNanos());
        if (run.timeline().incidents().spans().stream()
                .anyMatch(incident -> incident.what() instanceof HostEvent.Deadlocks)) {
            return "a deadlock";
        }
        if (stages.sum() == 0) {
            return "none";
        }
        if (stages.nanos(stages.longest()) >= busy) {
            return stages.longest().lane();
        }
        if (!run.device().isMeasured()
                && run.ring().orElseThrow().copyEngines() == 1
                && stages.upload() + stages.readback() >= busy) {
            return "the one copy engine";
        }
        Map<String, Long> nanosByCause = new LinkedHashMap<>();
        Link blamed = null;
        long lateNanos = 0;
        for (Link link = lastLink(run.trace()); link != null; link = link.before()) {
            lateNanos += link.lateNanos();
            if (!isNatural(link)) {
                if (blamed != null) {
                    nanosByCause.merge(cause(blamed), blamed.startNanos() - link.startNanos(), Long::sum);
                }
                blamed = link;
            }
        }
        if (2 * lateNanos > run.timeline().endNanos()) {
            return Profile.waitingFor(Wait.Cause.HOST);
        }
        if (blamed != null) {
            nanosByCause.merge(cause(blamed), blamed.startNanos(), Long::sum);
        }
        return nanosByCause.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse("dependencies");
    }

    private static @Nullable Link lastLink(Trace<RunState> trace) {
        Map<Subject, Link> latest = new HashMap<>();
        Map<Subject, Long> ended = new HashMap<>();
        Link last = null;
        for (int index = 0; index < trace.size(); index++) {
            Entry entry = trace.get(index);
            if (entry.event() instanceof TaskEvent.Start start && start.subject() instanceof FrameStage work) {
                Optional<Subject> on = start.waited().on();
                last = new Link(
                        work,
                        start.waited(),
                        entry.timeNanos(),
                        entry.timeNanos() - on.map(ended::get).orElse(entry.timeNanos()),
                        on.map(latest::get).orElse(null));
                latest.put(work, last);
            } else if (entry.event() instanceof TaskEvent.Finish finish) {
                ended.put(finish.subject(), entry.timeNanos());
            }
        }
        return last;
    }

    private static boolean isNatural(Link link) {
        FrameStage work = link.work();
        Wait.Cause cause = link.waited().cause();
        boolean forItsInput = link.waited().on().orElse(null) instanceof FrameStage before
                && before.frame() == work.frame()
                && before.stage().compareTo(work.stage()) < 0
                && (cause != Wait.Cause.HOST_WAIT || work.stage() == Stage.RENDER);
        return forItsInput
                || cause == Wait.Cause.BUSY_LANE
                || link.startNanos() == 0
                || (cause == Wait.Cause.HOST && work.frame() == 0);
    }

    private static String cause(Link link) {
        Subject on = link.waited().on().orElse(null);
        if (on instanceof Presented) {
            return Profile.waitingFor(Wait.Cause.DISPLAY);
        }
        return link.waited().cause() == Wait.Cause.DEPENDENCY && on instanceof FrameStage before
                ? "an earlier " + before.stage().lane()
                : Profile.waitingFor(link.waited().cause());
    }
}
