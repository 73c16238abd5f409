package org.splitswap.runtime.pipeline.order;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.runtime.pipeline.Part;

/**
 * Judges each command of a host loop as it is issued, by {@link Order} alone.
 *
 * <p>A buffer remembers only the last use by each line on each chain. If that one is before a new command, so are all
 * the older ones, which keeps the work for a command from growing with the run.
 */
public final class HazardChecker {
    /** A hazard is told once for its frame. So many are remembered for that, which bounds the memory of a live run. */
    private static final int MOST_REMEMBERED = 1 << 16;

    /** A command, as far as hazards go. */
    public record Step(Subject subject, int frame, int line, Order.Place place) {
        Hazard.Use use(Hazard.Access access) {
            return new Hazard.Use(access, Optional.of(subject), line);
        }
    }

    /** All that the checker knows of one buffer. */
    public static final class History {
        private final String name;
        private final Map<Habit, Step> lastUses = new LinkedHashMap<>();
        private final Contents contents = new Contents();
        private Optional<Hazard.Use> release = Optional.empty();

        public History(String name) {
            this.name = name;
        }
    }

    /** The uses of a buffer that only the frame tells apart. */
    private record Habit(int chain, int line, Part part, Hazard.Access access) {}

    private record Told(Hazard.Kind kind, String buffer, int frame, List<Integer> lines) {}

    private final Consumer<Hazard> found;
    private final Set<Told> told = new LinkedHashSet<>();
    private boolean raced;

    public HazardChecker(Consumer<Hazard> found) {
        this.found = found;
    }

    public boolean hasSeenARace() {
        return raced;
    }

    public void upload(Step step, Part part, History input) {
        touch(step, part, input, Hazard.Access.WRITE);
        input.contents.fill(part, Contents.Plain.WRITTEN);
    }

    public void compute(Step step, Part part, History input, History output) {
        read(step, part, input);
        touch(step, part, output, Hazard.Access.WRITE);
        output.contents.fill(part, new Contents.Labels(step.frame(), step.use(Hazard.Access.WRITE)));
    }

    public void readback(Step step, Part part, History output, History staging) {
        read(step, part, output);
        touch(step, part, staging, Hazard.Access.WRITE);
        staging.contents.copy(part, output.contents);
    }

    /** A frame is made of what a staging holds. Returns whether all the labels there are its own. */
    public boolean draw(Step step, History staging) {
        read(step, Part.WHOLE, staging);
        boolean own = true;
        for (Contents.Held held : staging.contents.in(Part.WHOLE)) {
            if (held instanceof Contents.Labels labels && labels.frame() != step.frame()) {
                tell(
                        Hazard.Kind.WRONG_FRAME,
                        staging,
                        step.frame(),
                        Optional.of(labels.compute()),
                        step.use(Hazard.Access.READ));
                own = false;
            }
        }
        return own;
    }

    /** The screen reads a frame that has been drawn, for as long as it shows it. */
    public void show(Step step, History staging) {
        touch(step, Part.WHOLE, staging, Hazard.Access.READ);
    }

    public void release(int line, Order.Place place, History buffer) {
        Hazard.Use release = new Hazard.Use(Hazard.Access.RELEASE, Optional.empty(), line);
        buffer.release = Optional.of(release);
        for (Map.Entry<Habit, Step> use : notBefore(place, buffer, habit -> true)) {
            Step step = use.getValue();
            tell(
                    Hazard.Kind.USE_AFTER_RELEASE,
                    buffer,
                    step.frame(),
                    Optional.of(step.use(use.getKey().access())),
                    release);
        }
    }

    private void read(Step step, Part part, History buffer) {
        touch(step, part, buffer, Hazard.Access.READ);
        if (buffer.contents.in(part).contains(Contents.Plain.UNWRITTEN)) {
            tell(Hazard.Kind.UNWRITTEN, buffer, step.frame(), Optional.empty(), step.use(Hazard.Access.READ));
        }
    }

    private void touch(Step step, Part part, History buffer, Hazard.Access access) {
        if (buffer.release.isPresent()) {
            tell(Hazard.Kind.USE_AFTER_RELEASE, buffer, step.frame(), buffer.release, step.use(access));
        }
        Predicate<Habit> clashes = habit -> (access == Hazard.Access.WRITE || habit.access() == Hazard.Access.WRITE)
                && habit.part().overlaps(part);
        for (Map.Entry<Habit, Step> use : notBefore(step.place(), buffer, clashes)) {
            raced = true;
            tell(
                    Hazard.Kind.RACE,
                    buffer,
                    step.frame(),
                    Optional.of(use.getValue().use(use.getKey().access())),
                    step.use(access));
        }
        Habit habit = new Habit(step.place().chain, step.line(), part, access);
        buffer.lastUses.remove(habit); // so that they stay in the order of issue
        buffer.lastUses.put(habit, step);
    }

    /** The newest first, since waiting for that one cures the most. */
    private static List<Map.Entry<Habit, Step>> notBefore(Order.Place place, History buffer, Predicate<Habit> among) {
        List<Map.Entry<Habit, Step>> uses = new ArrayList<>();
        for (Map.Entry<Habit, Step> use : buffer.lastUses.entrySet()) {
            if (among.test(use.getKey()) && !use.getValue().place().isBefore(place)) {
                uses.add(use);
            }
        }
        Collections.reverse(uses);
        return uses;
    }

    private void tell(Hazard.Kind kind, History buffer, int frame, Optional<Hazard.Use> earlier, Hazard.Use later) {
        Hazard hazard = new Hazard(kind, buffer.name, frame, earlier, later);
        if (told.add(new Told(kind, buffer.name, frame, hazard.lines()))) {
            found.accept(hazard);
        }
        if (told.size() > MOST_REMEMBERED) {
            told.remove(told.iterator().next());
        }
    }
}
