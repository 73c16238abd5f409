package org.splitswap.runtime.pipeline;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.exec.Subject;

/**
 * A mistake in the order of a host loop's commands. It is found when the later of the two is issued, whatever the timing.
 *
 * @param buffer its name, such as "A-in"
 * @param frame the frame of {@code later} or, where that is a release, of {@code earlier}
 * @param earlier for a race, the command that is not before {@code later}; for a wrong frame, the compute that made the
 *     labels; for a use after release, the command or the release, whichever was issued first. Unwritten bytes have none.
 */
public record Hazard(Kind kind, String buffer, int frame, Optional<Use> earlier, Use later) implements Event {
    /** The words of these stand in reports. */
    public enum Kind {
        RACE,
        UNWRITTEN,
        WRONG_FRAME,
        USE_AFTER_RELEASE
    }

    /** What a call does with the buffer. */
    public enum Access {
        READ,
        WRITE,
        RELEASE
    }

    /** One side of a hazard. {@code command} is a {@link FrameStage} or a {@link Presented}; a release has none. */
    public record Use(Access access, Optional<Subject> command, int line) {}

    /** The lines of both sides, in ascending order and without a repeat. */
    public List<Integer> lines() {
        return Stream.concat(earlier.stream(), Stream.of(later))
                .map(Use::line)
                .distinct()
                .sorted()
                .toList();
    }
}
