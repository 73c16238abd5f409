package org.splitswap.ui.guide;

import java.util.List;
import java.util.Optional;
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

    /** The bundled tracks. */
    public List<TrackProgress> tracks() {
        return Lessons.tracks().stream().map(this::progressIn).toList();
    }

    /** The lessons of the folder that was opened last. */
    public Optional<TrackProgress> ownTrack() {
        List<LessonOutline> own =
                models.tutor().ownLessons().stream().map(Lessons::outline).toList();
        return own.isEmpty()
                ? Optional.empty()
                : Optional.of(progressIn(new Lessons.Track("Your lessons", "From the folder that you opened.", own)));
    }

    private TrackProgress progressIn(Lessons.Track track) {
        return new TrackProgress(track, models.tutor().studentProgress());
    }
}
