package org.splitswap.course.lesson;

import java.nio.file.Path;
import org.splitswap.base.InputFiles;
import org.splitswap.run.scenario.yaml.Scenarios;

/** The files that a lesson reads. */
public final class LessonFiles {
    private LessonFiles() {}

    /** Its own, and those of every page's scenario. */
    public static InputFiles of(Lesson lesson) {
        return lesson.runSources().values().stream()
                .map(source -> Scenarios.inputs(source.scenario()))
                .reduce(InputFiles.of(Path.of(lesson.source())), InputFiles::and);
    }
}
