package org.splitswap.ui.guide;

import java.util.List;
import java.util.stream.Stream;
import org.splitswap.course.TrackProgress;
import org.splitswap.course.lesson.LessonOutline;
import org.splitswap.course.lesson.Lessons;
import org.splitswap.ui.model.Models;

/** The view models that lead through the course, above those of a window. */
public record Guide(Models models, Navigator navigator, LessonExercise exercise) {
    public static Guide of(Models models) {
        LessonExercise exercise = new LessonExercise(models.tutor(), models.coach());
        Navigator navigator = new Navigator(models, exercise);
        CardPresentation.follow(models, exercise);

        return new Guide(models, navigator, exercise);
    }

    /** The bundled tracks, and then the lessons of the folder that was opened last. */
    public List<TrackProgress> tracks() {
        List<LessonOutline> own =
                models.tutor().ownLessons().stream().map(Lessons::outline).toList();
        return Stream.concat(
                        Lessons.tracks().stream(),
                        own.isEmpty()
                                ? Stream.empty()
                                : Stream.of(new Lessons.Track("Your lessons", "From the folder that you opened.", own)))
                .map(track -> new TrackProgress(track, models.tutor().studentProgress()))
                .toList();
    }
}
