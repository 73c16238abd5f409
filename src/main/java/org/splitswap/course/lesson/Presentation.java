package org.splitswap.course.lesson;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.splitswap.course.question.EventAnchor;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.show.figure.Detail;
import org.splitswap.show.figure.Rows;

/**
 * How a card has its run shown.
 *
 * @param hidden what it leaves out of the views
 * @param rows of a pipeline's timeline; otherwise whichever suit the run
 * @param allocators those to show side by side
 * @param compared pipelines to show on one time axis
 * @param speed of playing, in events a second
 * @param until the event at which playing pauses
 * @param needsFuture whether its question is about what is on screen, so that nothing is hidden for it
 */
public record Presentation(
        Set<Detail> hidden,
        Optional<Rows> rows,
        boolean binary,
        List<AllocatorKind> allocators,
        List<Run> compared,
        double speed,
        Optional<EventAnchor> until,
        boolean needsFuture) {
    public static final Presentation USUAL =
            new Presentation(Set.of(), Optional.empty(), false, List.of(), List.of(), 1, Optional.empty(), false);

    Presentation comparing(List<Run> runs) {
        return new Presentation(hidden, rows, binary, allocators, runs, speed, until, needsFuture);
    }
}
