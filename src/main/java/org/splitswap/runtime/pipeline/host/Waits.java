package org.splitswap.runtime.pipeline.host;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.splitswap.base.Limits;
import org.splitswap.runtime.exec.Task;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Presented;
import org.splitswap.runtime.pipeline.Stage;

/** What a new command must wait for, and why: its wait list, its queue, its engine, and whatever held up the host. */
final class Waits {
    private final boolean oneCopyEngine;
    private final Issued[] lastInSet = new Issued[Limits.SETS];
    private Optional<Issued> lastTransfer = Optional.empty();
    private Optional<Issued> heldUpHost = Optional.empty();

    private boolean allSetsWereInUse;

    /** The newest command when the host was last blocked. */
    private Optional<Issued> newestThen = Optional.empty();

    private Optional<Issued> newest = Optional.empty();

    Waits(boolean oneCopyEngine) {
        this.oneCopyEngine = oneCopyEngine;
    }

    /** The host goes on, because a command has ended or, if there is none, the clock has ticked. */
    void hostResumes(Optional<Issued> by, int sets) {
        heldUpHost = by;
        allSetsWereInUse = by.isPresent();
        for (int set = 0; set < sets && allSetsWereInUse; set++) {
            allSetsWereInUse = set == by.orElseThrow().set() || (lastInSet[set] != null && !lastInSet[set].isOver());
        }
        newestThen = newest;
    }

    /** What is over already explains no wait, and is left out. */
    List<Task.Dependency> of(FrameStage work, List<Issued> waitList, Optional<Issued> aheadInQueue) {
        List<Task.Dependency> after = new ArrayList<>();
        for (Issued earlier : waitList) {
            addUnlessOver(
                    earlier,
                    earlier.subject() instanceof Presented ? Wait.Cause.DISPLAY : Wait.Cause.DEPENDENCY,
                    after);
        }
        // A command of the same stage is ahead on the same lane anyway.
        if (aheadInQueue.isPresent() && !aheadInQueue.get().is(work.stage())) {
            addUnlessOver(aheadInQueue.get(), Wait.Cause.QUEUE, after);
        }
        if (oneCopyEngine
                && isTransfer(work.stage())
                && lastTransfer.isPresent()
                && !lastTransfer.get().is(work.stage())) {
            addUnlessOver(lastTransfer.get(), Wait.Cause.ENGINE, after);
        }
        heldUpHost.ifPresent(awaited -> after.add(new Task.Dependency(awaited.ticket(), hostCause(awaited, work))));
        return after;
    }

    void issued(Issued command, Stage stage) {
        lastInSet[command.set()] = command;
        newest = Optional.of(command);
        lastTransfer = isTransfer(stage) ? newest : lastTransfer;
    }

    private Wait.Cause hostCause(Issued awaited, FrameStage work) {
        if (awaited.subject() instanceof Presented) {
            return Wait.Cause.DISPLAY;
        }
        if (!awaited.is(Stage.RENDER)) {
            return Wait.Cause.HOST_WAIT;
        }
        if (awaited.set() == work.set()) {
            return allSetsWereInUse ? Wait.Cause.BUFFER_SET : Wait.Cause.HOST_WAIT;
        }
        Issued last = lastInSet[work.set()];
        boolean setWasFree = last == null || last.isOver() || last.frame() == work.frame();
        return setWasFree && newestThen.equals(Optional.of(awaited)) ? Wait.Cause.WRONG_SET : Wait.Cause.HOST_WAIT;
    }

    private static void addUnlessOver(Issued earlier, Wait.Cause cause, List<Task.Dependency> after) {
        if (!earlier.isOver()) {
            after.add(new Task.Dependency(earlier.ticket(), cause));
        }
    }

    private static boolean isTransfer(Stage stage) {
        return stage == Stage.UPLOAD || stage == Stage.READBACK;
    }
}
