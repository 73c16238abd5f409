package org.splitswap.cli;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Limits;
import org.splitswap.base.Progress;
import org.splitswap.run.into.Compute;
import org.splitswap.run.into.StepInto;
import org.splitswap.run.into.StepTarget;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.SavedRun;
import org.splitswap.show.narrate.kernel.StepInSentences;
import picocli.CommandLine.Option;

/** {@code --step-into} and {@code --point}: the launch inside a run, in place of that run. */
final class StepIntoOption {
    private static final Pattern FRAME = Pattern.compile("(?:compute )?(\\d{1,9})(?:\\.(\\d{1,9}))?");
    private static final String NUMBER = "\\s*([+-]?(?:\\d+\\.?\\d*|\\.\\d+))\\s*";
    private static final Pattern PLACE = Pattern.compile(NUMBER + "," + NUMBER);

    @Option(
            names = "--step-into",
            paramLabel = "FRAME",
            description =
                    "Trace a work-group of this frame's kernel, counting from 0. 3.1 is part 1 of frame 3, and a name is a task that clusters.")
    private @Nullable String span;

    @Option(
            names = "--point",
            paramLabel = "N|X,Y",
            description = "Step into the work-group of point N, or of the drawn point nearest to X,Y on the map.")
    private @Nullable String point;

    boolean isGiven() {
        return span != null || point != null;
    }

    /** The run itself, unless one of the options is given. */
    SavedRun apply(SavedRun saved, Terminal terminal) {
        if (!isGiven()) {
            return saved;
        }
        Run run = saved.run();
        SavedRun inside = new StepInSentences(
                        StepInto.of(run, withPoint(target(run), run, terminal.progress()), terminal.progress()))
                .narrated();
        inside.run().notes().forEach(terminal::note);
        return inside;
    }

    private StepTarget target(Run run) {
        if (run.tasks().isPresent()) {
            if (span == null) {
                throw new BadInputException("--point needs --step-into with the name of a task that clusters");
            }
            return new StepTarget(Optional.of(span), 0, OptionalInt.empty(), OptionalInt.empty());
        }
        if (span == null) {
            return new StepTarget(
                    Optional.empty(), StepTarget.firstFrame(run), OptionalInt.empty(), OptionalInt.empty());
        }
        Matcher frame = FRAME.matcher(span.strip());
        if (!frame.matches()) {
            throw new BadInputException(
                    "--step-into takes a frame's number such as 3, or a part's such as 3.1, and not '%s'"
                            .formatted(span));
        }
        return new StepTarget(
                Optional.empty(),
                Integer.parseInt(frame.group(1)),
                frame.group(2) == null ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(frame.group(2))),
                OptionalInt.empty());
    }

    private StepTarget withPoint(StepTarget target, Run run, Progress progress) {
        if (point == null) {
            return target;
        }
        if (point.matches("\\d{1,3}(,\\d{3})+")) {
            throw new BadInputException(
                    "--point %s could be an index or a place; write an index without commas, or a place with decimal points"
                            .formatted(point));
        }
        Matcher place = PLACE.matcher(point);
        return target.withPoint(
                place.matches()
                        ? Compute.of(run, target, progress)
                                .pointNear(Double.parseDouble(place.group(1)), Double.parseDouble(place.group(2)))
                        : Counts.parse(point, "points", 0, Limits.POINTS));
    }
}
