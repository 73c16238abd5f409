package org.splitswap.run.store;

import static org.splitswap.run.store.EventRules.require;
import static org.splitswap.run.store.EventRules.requireTime;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Limits;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.pipeline.Call;
import org.splitswap.runtime.pipeline.DisplayEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.runtime.pipeline.HostEvent;
import org.splitswap.runtime.pipeline.Presented;
import org.splitswap.runtime.pipeline.RingState;
import org.splitswap.runtime.pipeline.Stage;

/** What the calls, commands, host events, display events and hazards of a saved run must refer to. */
final class LoopRules {
    private static final Set<Wait.Cause> ENDED_BY_A_STAGE = EnumSet.of(
            Wait.Cause.BUSY_LANE, Wait.Cause.BUFFER_SET, Wait.Cause.WRONG_SET, Wait.Cause.QUEUE, Wait.Cause.ENGINE);
    private static final Set<Wait.Cause> ENDED_BY_A_COMMAND = EnumSet.of(Wait.Cause.DEPENDENCY, Wait.Cause.HOST_WAIT);

    private final Run run;
    private final long lines;

    /** Most of a call's events follow each other, and a check of the first does for them all. */
    private @Nullable Call lastChecked;

    LoopRules(Run run) {
        this.run = run;
        lines = run.loop().map(loop -> loop.text().lines().count()).orElse(0L);
        if (run.loop().isPresent()
                && (run.ring().isEmpty() || run.loop().get().queues().size() > Limits.QUEUES)) {
            throw new BadInputException("its host loop does not fit its scenario");
        }
    }

    @SuppressWarnings("ReferenceEquality") // the events of one call share the object
    void check(Call call) {
        if (call != lastChecked) {
            requireLine(call.line());
            call.linesRun().forEach(this::requireLine);
            call.waitList().forEach(this::requireCommand);
            lastChecked = call;
        }
    }

    /** The sets at the start, which are in use if the run has lost its beginning. */
    void check(RingState ring) {
        require(ring.sets().size() <= Limits.SETS, "a buffer set that is not in the scenario");
        ring.sets().forEach(set -> set.frames().forEach(LoopRules::requireFrame));
        ring.shown().ifPresent(shown -> {
            requireSet(shown.set());
            requireDrawn(shown.frame());
        });
    }

    void check(HostEvent event) {
        require(run.loop().isPresent(), "a host loop that is missing");
        if (event instanceof HostEvent.Blocks blocks) {
            blocks.on().ifPresent(this::requireCommand);
        } else if (event instanceof HostEvent.Resumes resumes) {
            resumes.by().ifPresent(this::requireCommand);
            requireTime(resumes.nanos());
        } else if (event instanceof HostEvent.Returns returns) {
            require(returns.inFlight() >= 0, "an impossible number of commands");
        } else if (event instanceof HostEvent.Deadlocks stuck) {
            stuck.on().ifPresent(this::requireCommand);
            stuck.onScreen().ifPresent(this::requireCommand);
        }
    }

    void check(DisplayEvent event) {
        requireCommand(new Presented(event.frame(), event.set()));
        if (event instanceof DisplayEvent.Show show) {
            requireDrawn(show.frame());
            show.replaces().ifPresent(this::requireCommand);
            require(0 <= show.scanned() && show.scanned() <= 1, "a tear that is not on the screen");
            if (show.tears()) {
                show.replaces().ifPresent(before -> requireDrawn(before.frame()));
            }
        } else if (event instanceof DisplayEvent.Arrive arrive) {
            require(arrive.behind() >= 0, "an impossible number of frames");
        } else if (event instanceof DisplayEvent.Drop drop) {
            requireFrame(drop.by());
        }
    }

    void check(Hazard hazard) {
        requireFrame(hazard.frame());
        require(!hazard.buffer().isBlank(), "a buffer with no name");
        require(
                hazard.earlier().isEmpty() == (hazard.kind() == Hazard.Kind.UNWRITTEN),
                "a hazard with the wrong number of sides");
        List<Hazard.Use> sides = Stream.concat(hazard.earlier().stream(), Stream.of(hazard.later()))
                .toList();
        for (Hazard.Use side : sides) {
            requireLine(side.line());
            side.command().ifPresent(this::requireCommand);
            require(side.command().isEmpty() == (side.access() == Hazard.Access.RELEASE), "a hazard with no command");
        }
        require(
                sides.stream().filter(side -> side.command().isEmpty()).count()
                        == (hazard.kind() == Hazard.Kind.USE_AFTER_RELEASE ? 1 : 0),
                "a release that does not fit its hazard");
    }

    /** What a stage waited for. */
    void check(Wait waited) {
        Subject on = waited.on().orElse(null);
        if (ENDED_BY_A_STAGE.contains(waited.cause())) {
            require(on instanceof FrameStage, "a wait for no stage");
        } else if (waited.cause() == Wait.Cause.DISPLAY) {
            require(on instanceof Presented, "a wait for no frame on the display");
        } else if (!ENDED_BY_A_COMMAND.contains(waited.cause())) {
            return;
        }
        require(on != null, "a wait for no stage");
        waited.on().ifPresent(this::requireCommand);
    }

    void requireCommand(Subject command) {
        if (command instanceof FrameStage work) {
            requireFrame(work.frame());
            requireSet(work.set());
            require(work.part().count() <= Limits.CHUNKS, "more parts than a buffer can have");
            require(hasQueue(work), "a queue that the host loop did not make");
        } else if (command instanceof Presented frame) {
            require(
                    run.loop().isPresent() && run.ring().orElseThrow().display().isPresent(),
                    "a display that is not in the scenario");
            requireFrame(frame.frame());
            requireSet(frame.set());
        } else {
            require(false, "work that is no command of a host loop");
        }
    }

    void requireSet(int set) {
        require(
                run.map().isPresent() && set >= 0 && set < run.timeline().sets().size(),
                "a buffer set that is not in the scenario");
    }

    void requireDrawn(int frame) {
        require(run.map().isPresent() && run.map().get().hasFrame(frame), "a frame whose result is missing");
    }

    private boolean hasQueue(FrameStage work) {
        if (run.loop().isEmpty()) {
            return work.equals(new FrameStage(work.stage(), work.frame(), work.set()));
        }
        return work.stage() == Stage.RENDER
                ? work.queue() == FrameStage.NO_QUEUE
                : 0 <= work.queue() && work.queue() < run.loop().get().queues().size();
    }

    private void requireLine(int line) {
        require(1 <= line && line <= lines, "a line that is not in the host loop");
    }

    /** A live run counts on past the scenario's frames. */
    private static void requireFrame(int frame) {
        require(0 <= frame && frame < Integer.MAX_VALUE, "an impossible frame");
    }
}
