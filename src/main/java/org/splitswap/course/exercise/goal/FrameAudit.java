package org.splitswap.course.exercise.goal;

import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.splitswap.base.Counts;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Event;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.pipeline.Call;
import org.splitswap.runtime.pipeline.DisplayEvent;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Part;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.Stage;

/**
 * Whether a loop draws every frame once, in order, from its own labels.
 *
 * <p>The labels themselves cannot tell, since all frames have the same points and a skipped upload changes nothing. So this
 * follows each frame from buffer to buffer, as the commands ran: each reads when it starts, and has written when it
 * ends. A command's mistake counts only if its result is drawn.
 */
final class FrameAudit {
    /** What a stretch of a buffer holds: a frame's points or labels, which an earlier mistake may have spoilt. */
    private record Content(int frame, Optional<Shortfall> spoilt) {}

    /** A buffer, by where each stretch starts, as a share of the whole. */
    private static final class Stretches {
        private final NavigableMap<Double, Optional<Content>> starts = new TreeMap<>(Map.of(0.0, Optional.empty()));

        Collection<Optional<Content>> read(Part part) {
            return starts.subMap(starts.floorKey(start(part)), end(part)).values();
        }

        void write(Part part, Content content) {
            starts.put(end(part), starts.floorEntry(end(part)).getValue());
            starts.subMap(start(part), end(part)).clear();
            starts.put(start(part), Optional.of(content));
        }

        private static double start(Part part) {
            return (double) part.index() / part.count();
        }

        private static double end(Part part) {
            return (part.index() + 1.0) / part.count();
        }
    }

    private final Run run;
    private final RingSettings ring;
    private final Map<String, Stretches> buffers = new HashMap<>();

    /** The frame whose turn it is to be drawn. */
    private int due;

    /** What the running command of each stage has read wrongly. On the model a stage runs one command at a time. */
    private final Map<Stage, Optional<Shortfall>> running = new EnumMap<>(Stage.class);

    /** How many frames have been drawn to the end. */
    private int drawn;

    private int presented;

    private FrameAudit(Run run) {
        this.run = run;
        ring = run.ring().orElseThrow();
    }

    /** The first thing that is wrong, if anything is. */
    static Optional<Shortfall> of(Run run) {
        FrameAudit audit = new FrameAudit(run);
        for (int event = 0; event < run.trace().size(); event++) {
            Optional<Shortfall> found = audit.follow(event);
            if (found.isPresent()) {
                return found;
            }
        }
        return audit.atTheEnd();
    }

    private Optional<Shortfall> follow(int index) {
        Entry entry = run.trace().get(index);
        Event event = entry.event();
        if (event instanceof TaskEvent.Start start && start.subject() instanceof FrameStage command) {
            return start(command, Call.of(entry).orElseThrow().buffers().get(0), index);
        }
        if (event instanceof TaskEvent.Finish finish && finish.subject() instanceof FrameStage command) {
            finish(command, Call.of(entry).orElseThrow().buffers());
        }
        if (event instanceof FrameEvent.TornFrame torn) {
            return Optional.of(Shortfall.narrated(
                    "frame " + torn.frame() + " is drawn with wrong labels", "its own labels", run, index));
        }
        return event instanceof DisplayEvent.Arrive arrival ? present(arrival.frame(), index) : Optional.empty();
    }

    /** Every command but an upload reads the first buffer that it names. */
    private Optional<Shortfall> start(FrameStage command, String source, int event) {
        Optional<Shortfall> spoilt = command.stage() == Stage.UPLOAD ? Optional.empty() : read(command, source, event);
        running.put(command.stage(), spoilt);
        return command.stage() == Stage.RENDER ? draw(command.frame(), event).or(() -> spoilt) : Optional.empty();
    }

    /** Every command but a render writes the last. */
    private void finish(FrameStage command, List<String> names) {
        if (command.stage() == Stage.RENDER) {
            drawn = due;
        } else {
            buffer(names.get(names.size() - 1))
                    .write(
                            command.part(),
                            new Content(command.frame(), running.getOrDefault(command.stage(), Optional.empty())));
        }
    }

    private Optional<Shortfall> read(FrameStage command, String name, int event) {
        boolean points = command.stage() == Stage.COMPUTE;
        boolean anyFrame = points && ring.upload() == RingSettings.Upload.ONCE;
        String what = points ? "points" : "labels";
        for (Optional<Content> held : buffer(name).read(command.part())) {
            if (held.isEmpty() || (held.get().frame() != command.frame() && !anyFrame)) {
                String source = held.map(other -> "holds the %s of frame %s".formatted(what, other.frame()))
                        .orElse("has not been filled");
                return Optional.of(Shortfall.at(
                        "%s reads %s, which %s".formatted(command.name(), name, source),
                        anyFrame
                                ? "points that have been uploaded"
                                : "the %s of frame %s".formatted(what, command.frame()),
                        run,
                        event));
            }
            if (held.get().spoilt().isPresent()) {
                return held.get().spoilt();
            }
        }
        return Optional.empty();
    }

    private Optional<Shortfall> draw(int frame, int event) {
        if (frame != due) {
            String seen = frame < due ? " is drawn twice" : " is drawn before frame " + due;
            return Optional.of(Shortfall.at("frame " + frame + seen, "every frame once, in order", run, event));
        }
        due++;
        return Optional.empty();
    }

    private Optional<Shortfall> present(int frame, int event) {
        if (frame != presented) {
            String seen = frame < presented ? " is presented twice" : " is presented before frame " + presented;
            return Optional.of(Shortfall.at("frame " + frame + seen, "every frame once, in order", run, event));
        }
        presented++;
        return frame >= drawn
                ? Optional.of(Shortfall.at(
                        "frame " + frame + " is presented before it has been drawn",
                        "a present that waits for its render",
                        run,
                        event))
                : Optional.empty();
    }

    private Optional<Shortfall> atTheEnd() {
        String all = Counts.of(ring.frames(), "frame");
        if (due < ring.frames()) {
            return Optional.of(atLastEvent("frame " + due + " is never drawn", all + " drawn"));
        }
        return ring.display().isPresent() && presented < ring.frames()
                ? Optional.of(atLastEvent("frame " + presented + " is never presented", all + " presented"))
                : Optional.empty();
    }

    private Shortfall atLastEvent(String seen, String wanted) {
        return Shortfall.at(seen, wanted, run, run.trace().last()).onLines(List.of());
    }

    private Stretches buffer(String name) {
        return buffers.computeIfAbsent(name, unused -> new Stretches());
    }
}
