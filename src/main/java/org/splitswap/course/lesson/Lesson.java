package org.splitswap.course.lesson;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.splitswap.base.BadInputException;
import org.splitswap.run.engine.RunSource;

/**
 * A lesson as it was read. Its anchors, facts and answers are found later, from the runs.
 *
 * @param id what a student's progress knows it by
 * @param runSources every scenario and recording that it names
 */
public record Lesson(
        String source, String id, String title, Prose goal, List<LessonPage> pages, Map<String, RunSource> runSources) {
    /** What the first page runs. */
    public RunSource opening() {
        return runSource(pages.get(0).scenario());
    }

    RunSource runSource(String name) {
        return requireNonNull(runSources.get(name));
    }

    /** Does something that may refuse its input, and gives a refusal that has no line this one. */
    public static <T> T onLine(String source, int line, Supplier<T> work) {
        try {
            return work.get();
        } catch (BadInputException e) {
            throw e.line() > 0 ? e : e.placedAt(source, line);
        }
    }
}
