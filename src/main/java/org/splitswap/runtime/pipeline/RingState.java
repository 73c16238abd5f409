package org.splitswap.runtime.pipeline;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.splitswap.base.Limits;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.exec.TaskEvent;

/**
 * The buffer sets at one instant.
 *
 * <p>A set's input, output and staging may each hold a different frame. A set remembers one frame for each stage, the
 * last that the stage worked on there, so the state stays small however many frames are never drawn.
 *
 * @param shown the frame on screen: the last whose render has started or, with a display, the last that was shown
 */
public record RingState(List<SetState> sets, Optional<FrameStage> shown) {
    /**
     * A set is free, then back from the start of a frame's first command in it, then front from its swap until its render
     * ends or, with a display, until another set replaces it. If it has taken another frame by then, it is back again.
     */
    public enum Role {
        FREE,
        BACK,
        FRONT
    }

    /** The last frame that a stage worked on in a set, and how many of those commands are still under way. */
    public record Work(Stage stage, int frame, int running) {}

    /**
     * One set.
     *
     * @param frame the frame that it is front with, or the oldest that it is back with. It means nothing while the set is free.
     * @param work at most one for each stage, in the order of the stages
     * @param presented the last of its frames to reach the display, until the screen lets go of that
     */
    public record SetState(Role role, int frame, List<Work> work, OptionalInt presented) {
        static final SetState FREE = new SetState(Role.FREE, 0, List.of(), OptionalInt.empty());

        /** A set with just one frame, given the last stage to have started. */
        public SetState(Role role, int frame, Stage stage, boolean running) {
            this(
                    role,
                    frame,
                    role == Role.FREE ? List.of() : List.of(new Work(stage, frame, running ? 1 : 0)),
                    OptionalInt.empty());
        }

        /** The frames that it holds, the oldest first. */
        public List<Integer> frames() {
            return role == Role.FREE
                    ? List.of()
                    : IntStream.concat(IntStream.of(frame), held())
                            .distinct()
                            .sorted()
                            .boxed()
                            .toList();
        }

        public Optional<Work> work(Stage stage) {
            return work.stream().filter(one -> one.stage() == stage).findFirst();
        }

        /** Whether a command of a stage is under way in it. A render is from the moment that its set comes to the front. */
        public boolean isBusy(Stage stage) {
            return work(stage)
                    .map(last -> last.running() > 0)
                    .orElse(stage == Stage.RENDER && role == Role.FRONT && presented.isEmpty());
        }

        /** The last stage of its frame to have started. */
        public Stage stage() {
            return furthest(frame).map(Work::stage).orElse(Stage.UPLOAD);
        }

        /** Whether that stage is still under way. */
        public boolean running() {
            return furthest(frame).filter(last -> last.running() > 0).isPresent();
        }

        /** What the set's frame is doing, to follow "frame 3 is". */
        public String activity() {
            return activityOf(frame);
        }

        /** The same for any of its frames. */
        public String activityOf(int held) {
            if (role == Role.FRONT && held == frame) {
                return presented.isPresent()
                        ? "on screen"
                        : work(Stage.RENDER).equals(Optional.of(new Work(Stage.RENDER, held, 0)))
                                ? "drawn"
                                : "being drawn";
            }
            if (presented.equals(OptionalInt.of(held))) {
                return "waiting to be shown";
            }
            return furthest(held)
                    .map(last -> switch (last.stage()) {
                        case UPLOAD -> last.running() > 0 ? "uploading" : "waiting to compute";
                        case COMPUTE -> last.running() > 0 ? "computing" : "waiting for readback";
                        case READBACK -> last.running() > 0 ? "being read back" : "waiting to be drawn";
                        case RENDER -> last.running() > 0 ? "being drawn" : "drawn";
                    })
                    .orElse("starting");
        }

        /** A frame that goes in parts is in several stages at once. One that is under way then counts before one that is over. */
        private Optional<Work> furthest(int held) {
            return work.stream()
                    .filter(one -> one.frame() == held)
                    .reduce((earlier, later) -> later.running() > 0 || earlier.running() == 0 ? later : earlier);
        }

        private IntStream held() {
            return IntStream.concat(work.stream().mapToInt(Work::frame), presented.stream());
        }

        private SetState taken(int by) {
            return role == Role.FREE ? new SetState(Role.BACK, by, List.of(), presented) : this;
        }

        private SetState front(int with) {
            return new SetState(Role.FRONT, with, work, presented);
        }

        private SetState presenting(int drawn) {
            return new SetState(role, frame, work, OptionalInt.of(drawn));
        }

        /** One more of a stage's commands is under way, or one fewer. */
        private SetState counting(FrameStage command, int change) {
            List<Work> changed = new ArrayList<>(work.size() + 1);
            int running = change;
            for (Work one : work) {
                if (one.stage() != command.stage()) {
                    changed.add(one);
                } else if (one.frame() == command.frame()) {
                    running += one.running();
                }
            }
            if (running < 0) {
                return this; // a later frame has taken its place
            }
            changed.add(new Work(command.stage(), command.frame(), running));
            changed.sort(Comparator.comparing(Work::stage));
            return new SetState(role, frame, List.copyOf(changed), presented).settled();
        }

        /** Without the frames from {@code oldest} to {@code done}. Only a loop with a hazard still has work under way for them. */
        private SetState without(int oldest, int done) {
            if (role == Role.FREE) {
                return this;
            }
            List<Work> left = work.stream()
                    .filter(one -> one.frame() < oldest
                            || one.frame() > done
                            || (one.running() > 0 && one.stage() != Stage.RENDER))
                    .toList();
            boolean staysFront = role == Role.FRONT && frame != done;
            return new SetState(
                            staysFront ? Role.FRONT : Role.BACK,
                            frame,
                            left,
                            presented.equals(OptionalInt.of(done)) && !staysFront ? OptionalInt.empty() : presented)
                    .settled();
        }

        /** A back set goes by its oldest frame, and is free once it has none. */
        private SetState settled() {
            if (role != Role.BACK) {
                return this;
            }
            int oldest = presented.orElse(Integer.MAX_VALUE);
            for (Work one : work) {
                oldest = Math.min(oldest, one.frame());
            }
            return work.isEmpty() && presented.isEmpty() ? FREE : new SetState(role, oldest, work, presented);
        }
    }

    public static RingState of(int sets) {
        return new RingState(Collections.nCopies(sets, SetState.FREE), Optional.empty());
    }

    /** The same, with free sets added until there are so many. */
    public RingState grownTo(int count) {
        return holding(count - 1);
    }

    /** The state after any event. The ring grows if the event names a set that it does not have yet. */
    public RingState apply(Event event) {
        if (event instanceof FrameEvent change) {
            return apply(change);
        }
        if (event instanceof DisplayEvent change) {
            return apply(change);
        }
        return event instanceof TaskEvent task && task.subject() instanceof FrameStage command
                ? apply(task, command)
                : this;
    }

    private RingState apply(FrameEvent event) {
        if (event instanceof FrameEvent.TakeSet) {
            return with(event.set(), set -> set.taken(event.frame()));
        }
        if (event instanceof FrameEvent.UnmapStaging) {
            return over(event.frame(), event.set());
        }
        return event instanceof FrameEvent.Incident ? holding(event.set()) : showing(event.frame(), event.set());
    }

    private RingState apply(DisplayEvent event) {
        if (event instanceof DisplayEvent.Arrive) {
            return with(event.set(), set -> set.taken(event.frame()).presenting(event.frame()));
        }
        if (event instanceof DisplayEvent.Show) {
            return showing(event.frame(), event.set())
                    .with(event.set(), set -> set.presenting(set.presented().orElse(event.frame())));
        }
        return event instanceof DisplayEvent.Drop ? over(event.frame(), event.set()) : holding(event.set());
    }

    private RingState apply(TaskEvent event, FrameStage command) {
        if (event instanceof TaskEvent.Start) {
            // With a hazard, a command may start after its frame has been drawn and its set has come free.
            return with(
                    command.set(), set -> (shown.isPresent() ? set.taken(command.frame()) : set).counting(command, 1));
        }
        if (!(event instanceof TaskEvent.Finish)) {
            return holding(command.set());
        }
        boolean tooLate = shown.isPresent() && command.frame() <= shown.get().frame();
        return with(
                command.set(),
                set -> tooLate && set.role() == Role.BACK
                        ? set.counting(command, -1).without(command.frame(), command.frame())
                        : set.counting(command, -1));
    }

    /** A set comes to the front, and whichever frame was still there is over. */
    private RingState showing(int frame, int set) {
        FrameStage next = new FrameStage(Stage.RENDER, frame, set);
        RingState before = shown.filter(last -> !last.equals(next)
                        && holding(last.set()).sets.get(last.set()).role() == Role.FRONT)
                .map(last -> over(last.frame(), last.set()))
                .orElse(this);
        return new RingState(before.with(set, state -> state.front(frame)).sets, Optional.of(next));
    }

    /** A frame leaves every set that it touched. Older ones that it has overtaken in its own set will never be drawn. */
    private RingState over(int frame, int drawnFrom) {
        SetState[] changed = holding(drawnFrom).sets.toArray(SetState[]::new);
        for (int set = 0; set < changed.length; set++) {
            if (set == drawnFrom
                    || (changed[set].role() == Role.BACK && !changed[set].work().isEmpty())) {
                changed[set] = changed[set].without(set == drawnFrom ? Integer.MIN_VALUE : frame, frame);
            }
        }
        return new RingState(List.of(changed), shown);
    }

    private RingState with(int set, UnaryOperator<SetState> change) {
        SetState[] changed = holding(set).sets.toArray(SetState[]::new);
        changed[set] = change.apply(changed[set]);
        return new RingState(List.of(changed), shown);
    }

    private RingState holding(int set) {
        if (set < sets.size()) {
            return this;
        }
        List<SetState> grown = new ArrayList<>(sets);
        grown.addAll(Collections.nCopies(Objects.checkIndex(set, Limits.SETS) + 1 - sets.size(), SetState.FREE));
        return new RingState(List.copyOf(grown), shown);
    }
}
