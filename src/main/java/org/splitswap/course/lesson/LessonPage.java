package org.splitswap.course.lesson;

import java.util.List;
import java.util.Optional;
import org.splitswap.course.question.EventAnchor;
import org.splitswap.course.question.Prediction;

/**
 * One page of a lesson.
 *
 * @param ownDevice whether it runs on the student's device, and not on the model
 * @param show empty for the run's usual view
 * @param recording a run on a real GPU to offer beside it
 * @param afterwards what is shown once the prediction has been answered or skipped
 */
public record LessonPage(
        String title,
        int line,
        String scenario,
        boolean ownDevice,
        EventAnchor at,
        List<WindowPart> show,
        Optional<Prediction> predict,
        Optional<String> recording,
        Prose text,
        Prose afterwards) {
    public boolean asks() {
        return predict.isPresent();
    }

    public boolean sharesRunWith(LessonPage other) {
        return scenario.equals(other.scenario) && ownDevice == other.ownDevice;
    }
}
