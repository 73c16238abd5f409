package org.splitswap.ui.guide;

import java.nio.file.Path;
import java.util.Optional;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.splitswap.course.exercise.Exercises;
import org.splitswap.ui.model.Coach;
import org.splitswap.ui.model.ShownCard;
import org.splitswap.ui.model.Tutor;

/** The way from a lesson's page into its exercise, and back. */
public final class LessonExercise {
    private final Tutor tutor;
    private final Coach coach;
    private final ReadOnlyObjectWrapper<Optional<ShownCard>> lessonPage = new ReadOnlyObjectWrapper<>(Optional.empty());

    LessonExercise(Tutor tutor, Coach coach) {
        this.tutor = tutor;
        this.coach = coach;
        coach.shown().subscribe(open -> {
            if (open.isEmpty()) {
                lessonPage.set(Optional.empty());
            }
        });
    }

    /** The page that the open exercise was started from, if it was. */
    public ReadOnlyObjectProperty<Optional<ShownCard>> lessonPage() {
        return lessonPage.getReadOnlyProperty();
    }

    public boolean hasPassed(Path exercise) {
        return coach.hasPassed(Exercises.listed(exercise));
    }

    public void start(Path exercise) {
        Optional<ShownCard> page = tutor.shownCard().get();
        coach.open(exercise, failure -> lessonPage.set(page.filter(any -> failure.isEmpty())));
    }

    /** Closes the exercise, for the page that set it if there is one. */
    public void leave() {
        lessonPage.get().ifPresentOrElse(page -> tutor.returnTo(page.place()), coach::close);
    }

    public void goOn() {
        leave();
        tutor.next();
    }
}
