package org.splitswap.course.lesson;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.splitswap.course.question.EventAnchor;
import org.splitswap.course.question.Prediction;

/**
 * One page of a lesson.
 *
 * @param id what a student's progress knows it by
 * @param ownDevice whether it runs on the student's device, and not on the model
 * @param show empty for the run's usual view
 * @param compare the scenarios to show on one time axis, which its presentation does not have yet
 * @param predict a question that the run asks
 * @param written one that the author asks
 * @param recording a run on a real GPU to offer beside it
 * @param afterwards what is shown once the question has been answered or skipped
 */
public record LessonPage(
        String id,
        String title,
        int line,
        String scenario,
        boolean ownDevice,
        EventAnchor at,
        List<WindowPart> show,
        Presentation presentation,
        List<String> compare,
        Optional<Prediction> predict,
        Optional<WrittenQuestion> written,
        Optional<String> recording,
        Optional<Path> exercise,
        Prose text,
        Prose afterwards) {
    public boolean asks() {
        return predict.isPresent() || written.isPresent();
    }

    /** Whether the rest of its run would give its answer away. */
    public boolean asksAboutFuture() {
        return asks() && !presentation.needsFuture();
    }

    public boolean sharesRunWith(LessonPage other) {
        return scenario.equals(other.scenario) && ownDevice == other.ownDevice;
    }
}
