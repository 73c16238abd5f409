package org.splitswap.course;

import java.util.Optional;
import java.util.stream.Stream;
import org.splitswap.course.lesson.LessonOutline;
import org.splitswap.course.lesson.Lessons;

/** How far a student has come along a track. */
public record TrackProgress(Lessons.Track track, StudentProgress progress) {
    /** Where a student stands with one lesson. */
    public enum Standing {
        NEW,
        STARTED,
        FINISHED
    }

    public Standing of(LessonOutline lesson) {
        return progress.hasFinished(lesson.id())
                ? Standing.FINISHED
                : progress.places().containsKey(lesson.id()) ? Standing.STARTED : Standing.NEW;
    }

    public int finished() {
        return (int) track.lessons().stream()
                .filter(lesson -> of(lesson) == Standing.FINISHED)
                .count();
    }

    public boolean isBegun() {
        return track.lessons().stream().anyMatch(lesson -> of(lesson) != Standing.NEW);
    }

    /** The first lesson that was left half way or, if none was, the first that is new. */
    public Optional<LessonOutline> next() {
        return Stream.of(Standing.STARTED, Standing.NEW)
                .flatMap(wanted -> track.lessons().stream().filter(lesson -> of(lesson) == wanted))
                .findFirst();
    }
}
