package org.splitswap.pipeline;

import java.util.List;
import java.util.function.DoubleConsumer;
import org.splitswap.sched.Task;
import org.splitswap.sched.Task.Dependency;
import org.splitswap.sched.TaskExecutor;
import org.splitswap.sched.Ticket;
import org.splitswap.sched.Wait;
import org.splitswap.trace.Event;

/**
 * The frame loop. With k sets, frame n uses set n mod k, and is issued when frame n − k has been drawn.
 *
 * <pre>
 *   upload ──► compute ──► readback ──► render      the first three arrows are wait lists
 *     ▲                                   │
 *     └──── the set is free again ────────┘
 * </pre>
 *
 * <p>So at most k frames are in flight, and nothing writes a set that is being drawn. Frames arrive on average every
 * max(longest stage, sum of the stages / k).
 */
final class FrameRing implements TaskExecutor.Driver {
    private final TaskExecutor executor;
    private final FrameWork work;
    private final int sets;
    private final int frames;
    private final DoubleConsumer progress;

    FrameRing(TaskExecutor executor, FrameWork work, int sets, int frames, DoubleConsumer progress) {
        this.executor = executor;
        this.work = work;
        this.sets = sets;
        this.frames = frames;
        this.progress = progress;
    }

    /** Runs every frame, and returns when the last has been drawn. */
    void run() {
        for (int frame = 0; frame < Math.min(sets, frames); frame++) {
            issue(frame, List.of());
        }
        executor.run(this);
    }

    @Override
    public void ended(Ticket ticket) {
        if (ticket.subject() instanceof FrameStage drawn && drawn.stage() == Stage.RENDER) {
            if (drawn.frame() + sets < frames) {
                issue(drawn.frame() + sets, List.of(new Dependency(ticket, Wait.Cause.BUFFER_SET)));
            }
            progress.accept((drawn.frame() + 1.0) / frames);
        }
    }

    private void issue(int frame, List<Dependency> setIsFree) {
        int set = frame % sets;
        Event map = new FrameEvent.MapStaging(frame, set);
        List<Event> toFront = sets == 1 ? List.of(map) : List.of(new FrameEvent.Swap(frame, set), map);

        List<Dependency> uploaded =
                add(Stage.UPLOAD, frame, setIsFree, List.of(new FrameEvent.TakeSet(frame, set)), List.of());
        List<Dependency> computed = add(Stage.COMPUTE, frame, uploaded, List.of(), List.of());
        List<Dependency> readBack = add(Stage.READBACK, frame, computed, List.of(), List.of());
        add(Stage.RENDER, frame, readBack, toFront, List.of(new FrameEvent.UnmapStaging(frame, set)));
    }

    private List<Dependency> add(
            Stage stage, int frame, List<Dependency> after, List<Event> atStart, List<Event> atEnd) {
        FrameStage subject = new FrameStage(stage, frame, frame % sets);
        Ticket ticket =
                executor.add(new Task(subject, work.lane(stage), after, () -> work.job(subject), atStart, atEnd));
        return List.of(new Dependency(ticket, Wait.Cause.DEPENDENCY));
    }
}
