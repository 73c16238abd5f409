package org.splitswap.course.lesson;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Keywords;
import org.splitswap.base.Progress;
import org.splitswap.run.engine.RunSource;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.yaml.Examples;
import org.splitswap.run.store.Recordings;

/** The scenarios and recordings that a lesson names. */
final class LessonSources {
    private final Path file;
    private final Map<String, RunSource> byName = new LinkedHashMap<>();

    LessonSources(Path file) {
        this.file = file;
    }

    Map<String, RunSource> all() {
        return Collections.unmodifiableMap(byName);
    }

    void define(String name, Scenario scenario) {
        if (byName.put(name, new RunSource.ToRun(scenario)) != null) {
            throw new BadInputException("there is already a scenario named " + name);
        }
    }

    /** Finds the scenarios that a text quotes, and refuses a fact that is unknown. */
    Prose requireQuoted(Prose prose) {
        return prose.map(file.toString(), text -> {
            Formula.quotesIn(text).forEach(quote -> quote.scenario().ifPresent(this::require));
            return text;
        });
    }

    String requireRecording(String name) {
        if (!(byName.get(require(name)) instanceof RunSource.Saved)) {
            throw new BadInputException("'" + name + "' is not a recording or a saved run");
        }
        return name;
    }

    /** A name stands for a scenario of this lesson; else a file beside it; else a bundled example or recording. */
    String require(String name) {
        if (!byName.containsKey(name)) {
            List<String> known = Stream.of(byName.keySet(), Examples.names(), Recordings.names())
                    .flatMap(Collection::stream)
                    .toList();
            try {
                Path found = name.contains(".") ? path(name) : Path.of(Keywords.match(name, "scenario", known));
                byName.put(
                        name,
                        Optional.ofNullable(byName.get(found.toString()))
                                .orElseGet(() -> RunSource.open(found, OptionalLong.empty(), Progress.NONE)));
            } catch (BadInputException e) {
                throw e.line() > 0 ? e : new BadInputException(String.valueOf(e.getMessage()));
            }
        }
        return name;
    }

    /** With a dot, a file beside the lesson; otherwise a bundled name. */
    Path path(String name) {
        try {
            return name.contains(".") ? file.resolveSibling(name) : Path.of(name);
        } catch (InvalidPathException e) {
            throw new BadInputException("'" + name + "' is not a file name");
        }
    }
}
