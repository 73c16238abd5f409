package org.splitswap.course.lesson;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.splitswap.course.question.Question;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.SavedRun;

/**
 * What a student has in front of them: a page of a lesson, a practice problem or a lone question, with every number
 * filled in.
 *
 * @param show empty to leave the views as they are
 * @param exercise the one that it sets
 */
public record Card(
        String title,
        Run run,
        int cursor,
        List<WindowPart> show,
        Prose text,
        Optional<Question> question,
        Prose afterwards,
        Optional<SavedRun> recording,
        Presentation presentation,
        Optional<Path> exercise) {
    /** A card that is nothing but a question. */
    public static Card asking(String title, Run run, List<WindowPart> show, Prose text, Question question) {
        return new Card(
                title,
                run,
                question.stops().revealed(),
                show,
                text,
                Optional.of(question),
                Prose.NONE,
                Optional.empty(),
                Presentation.USUAL,
                Optional.empty());
    }

    /** This card, with other words for after its question. */
    public Card followedBy(Prose words) {
        return new Card(title, run, cursor, show, text, question, words, recording, presentation, exercise);
    }
}
