package org.splitswap.ui.model;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.splitswap.base.Progress;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.SameRequests;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.show.figure.compare.Lockstep;
import org.splitswap.show.figure.compare.PoolComparison;

/** Pools side by side: the run on screen under several allocators, or beside a pinned one. They follow its edits and its cursor. */
public final class PoolLab {
    /** A comparison, and how it follows the run on screen. */
    public record Compared(PoolComparison pools, Lockstep lockstep) {
        /** The operations that are done at a place in that run. */
        public int doneAt(int cursor) {
            return (int) lockstep.operationAt(cursor);
        }
    }

    public static final List<AllocatorKind> ALL = List.of(AllocatorKind.values());
    public static final List<AllocatorKind> FITS =
            ALL.stream().filter(AllocatorKind::isFit).toList();

    private final Workbench workbench;
    private final Playback playback;
    private final ReadOnlyObjectWrapper<Optional<Compared>> compared = new ReadOnlyObjectWrapper<>(Optional.empty());
    private List<AllocatorKind> allocators = List.of();
    private Optional<Run> pinned = Optional.empty();

    PoolLab(Workbench workbench) {
        this.workbench = workbench;
        playback = workbench.playback();
        playback.onRun(this::follow);
        // Work that was cancelled or replaced leaves the comparison of an earlier run behind.
        workbench.onWorkEnded(() -> workbench.windowThread().execute(() -> {
            if (workbench.activity().get().isEmpty()
                    && compared.get().isPresent()
                    && current().isEmpty()) {
                stop();
            }
        }));
    }

    /** While the run on screen has just changed, this is still the comparison of the one before. */
    public ReadOnlyObjectProperty<Optional<Compared>> compared() {
        return compared.getReadOnlyProperty();
    }

    /** The comparison, if it is of the run on screen. */
    public Optional<Compared> current() {
        return compared.get()
                .filter(shown -> shown.lockstep()
                        .run()
                        .trace()
                        .equals(playback.run().orElseThrow().trace()));
    }

    /** Those that are compared, in the usual order. */
    public List<AllocatorKind> allocators() {
        return allocators;
    }

    /** Given holes are the fits' alone, so only those are compared on them. */
    public void compareUsual() {
        compare(workbench.scenario().pool().conventions().holes().isEmpty() ? ALL : FITS);
    }

    /** The allocator on screen, and another. */
    public void compareWith(AllocatorKind other) {
        compare(List.of(workbench.scenario().pool().allocator(), other));
    }

    public void compare(List<AllocatorKind> wanted) {
        if (wanted.isEmpty()) {
            stop();
            return;
        }
        playback.run()
                .ifPresent(run -> compare(
                        run,
                        wanted.stream().distinct().sorted().toList(),
                        compared.get().isEmpty()));
    }

    /** Adds an allocator to the comparison, or takes it out. */
    public void toggle(AllocatorKind allocator) {
        compare(ALL.stream()
                .filter(kind -> allocators.contains(kind) != (kind == allocator))
                .toList());
    }

    /** Goes to the end of the next operation or, with -1, of the one before. Returns false if nothing is compared. */
    public boolean step(int direction) {
        current().ifPresent(shown -> {
            double at = shown.lockstep().operationAt(playback.cursor().get());
            goTo(shown.lockstep(), (int) (direction > 0 ? Math.floor(at) + 1 : Math.ceil(at) - 1));
        });
        return current().isPresent();
    }

    public void stop() {
        allocators = List.of();
        pinned = Optional.empty();
        compared.set(Optional.empty());
    }

    /** Keeps a run of steps alone beside each later one. */
    void pin(Run run) {
        stop();
        pinned = Optional.of(run);
        workbench.notices().tell("Pinned. Now change something, or open another pool.");
    }

    private void follow(Run run) {
        if (pinned.isPresent() && run.scenario().isPoolOnly()) {
            List<Scenario> both = List.of(pinned.get().scenario(), run.scenario());
            aside(
                    (runner, progress) -> {
                        List<Run> runs = both.stream()
                                .map(scenario -> runner.run(
                                        scenario.withAllocator(scenario.pool().allocator()),
                                        DeviceChoice.MODEL,
                                        progress))
                                .toList();
                        return new Compared(
                                PoolComparison.ofRuns(runs),
                                new Lockstep(run, runs.get(1).steps()));
                    },
                    made -> compared.set(Optional.of(made)));
        } else if (!allocators.isEmpty()
                && compared.get()
                        .filter(old -> old.lockstep()
                                .run()
                                .scenario()
                                .source()
                                .equals(run.scenario().source()))
                        .isPresent()) {
            compare(run, allocators, false);
        } else {
            stop();
        }
    }

    private void compare(Run run, List<AllocatorKind> wanted, boolean opening) {
        aside(
                (runner, progress) -> {
                    PoolComparison pools = PoolComparison.ofAllocators(SameRequests.of(run, wanted, runner, progress));
                    return new Compared(pools, new Lockstep(run, pools.operations()));
                },
                made -> {
                    pinned = Optional.empty();
                    allocators = wanted;
                    compared.set(Optional.of(made));
                    // After a pipeline's last step every pool is empty, and they would all look alike.
                    int done = made.doneAt(playback.cursor().get());
                    if (opening
                            && made.pools().allEmptyAfter(done)
                            && (done > 0 || !run.scenario().isPoolOnly())) {
                        playback.jumpTo(made.lockstep().cursorAfter(made.pools().fullest()));
                    }
                });
    }

    /** What the window has just said about the run stays on screen. */
    private void aside(BiFunction<Runner, Progress, Compared> work, Consumer<Compared> then) {
        Optional<Notice> notice = workbench
                .notices()
                .current()
                .get()
                .filter(said -> compared.get().isPresent());
        workbench.runAside(
                work,
                made -> {
                    notice.ifPresent(workbench.notices()::post);
                    then.accept(made);
                },
                failure -> stop());
    }

    private void goTo(Lockstep lockstep, int operation) {
        Trace<RunState> trace = lockstep.run().trace();
        int cursor = lockstep.cursorAfter(operation);
        if (cursor == trace.endOfStep(trace.stepAt(cursor))) {
            playback.goToStep(trace.stepAt(cursor));
        } else {
            playback.goTo(cursor);
        }
    }
}
