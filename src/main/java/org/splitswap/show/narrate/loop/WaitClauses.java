package org.splitswap.show.narrate.loop;

import org.splitswap.run.result.Run;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Presented;

/** What holds a command up, as clauses to follow "because". */
public record WaitClauses(Run run, FrameStage work, Wait waited) {
    /** Why the command starts now. */
    public String over() {
        if (waited.on().isEmpty()) {
            return waited.cause() == Wait.Cause.TICK
                    ? "the tick that the host waited for has come"
                    : "nothing stands in its way";
        }
        Subject on = waited.on().get();
        String other = LoopWords.the(on, work, "its");
        return switch (waited.cause()) {
            case DEPENDENCY ->
                on instanceof Presented
                        ? LoopWords.hasEnded(on)
                        : other + (feeds(on) ? "" : ", on its wait list,") + " has ended";
            case BUSY_LANE ->
                "%s has left the %s lane"
                        .formatted(
                                on instanceof FrameStage before
                                                && before.part().isWhole()
                                                && before.frame() != work.frame()
                                        ? "frame " + before.frame()
                                        : other,
                                work.stage().lane());
            case QUEUE -> "%s, which was ahead of it in %s, has ended".formatted(other, LoopWords.queue(run, work));
            case ENGINE -> other + " has left the one copy engine, which uploads and readbacks share";
            case BUFFER_SET, WRONG_SET, HOST_WAIT ->
                "the host was blocked until %s ended, and issued this one only then".formatted(LoopWords.the(on));
            case DISPLAY -> LoopWords.hasEnded(on);
            case TICK, MEMORY, HOST -> "nothing stands in its way";
        };
    }

    /** Why the command's lane stands idle until then. */
    public String pending() {
        String next = LoopWords.the(work);
        if (waited.on().isEmpty()) {
            return waited.cause() == Wait.Cause.TICK
                    ? "the host does not issue %s until a later tick".formatted(next)
                    : "the host has yet to issue " + next;
        }
        Subject on = waited.on().get();
        String other = LoopWords.the(on, work, "the");
        return switch (waited.cause()) {
            case DEPENDENCY, DISPLAY ->
                on instanceof Presented
                        ? "%s, its next, cannot start until %s".formatted(next, LoopWords.ends(on))
                        : "%s, its next, must wait for %s, which is on its wait list".formatted(next, other);
            case QUEUE ->
                "%s, its next, is behind %s in %s, which runs its commands in order"
                        .formatted(next, other, LoopWords.queue(run, work));
            case ENGINE ->
                "%s, its next, was issued after %s, and the one copy engine takes transfers in the order of issue"
                        .formatted(next, other);
            case BUFFER_SET, WRONG_SET, HOST_WAIT ->
                "the host does not issue %s, its next, until %s".formatted(next, LoopWords.ends(on));
            case BUSY_LANE, TICK, MEMORY, HOST -> "the host has yet to issue " + next;
        };
    }

    /** The same without naming a command, for a loop whose next frame is part of the future. */
    public String pendingUnnamed() {
        return switch (waited.cause()) {
            case DEPENDENCY -> "its next command has another on its wait list, which has yet to end";
            case QUEUE -> "its next command is behind another in its queue";
            case ENGINE -> "the one copy engine has an earlier transfer to finish first";
            case DISPLAY -> "its next command cannot start until the screen lets go of a frame";
            case TICK -> "the host issues nothing for it until a later tick";
            case BUFFER_SET, WRONG_SET, HOST_WAIT, BUSY_LANE, MEMORY, HOST ->
                "the host has yet to issue its next command";
        };
    }

    /** Whether a command is the stage before this one, whose result this one obviously needs. */
    private boolean feeds(Subject on) {
        return on instanceof FrameStage before
                && before.frame() == work.frame()
                && before.stage().ordinal() == work.stage().ordinal() - 1;
    }
}
