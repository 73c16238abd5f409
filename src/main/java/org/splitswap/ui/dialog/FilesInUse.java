package org.splitswap.ui.dialog;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.splitswap.base.InputFiles;
import org.splitswap.base.Inputs;
import org.splitswap.base.Progress;
import org.splitswap.course.Deck;
import org.splitswap.course.lesson.Lesson;
import org.splitswap.course.lesson.LessonFiles;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.SavedRun;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.yaml.Scenarios;
import org.splitswap.run.store.RunFiles;
import org.splitswap.show.figure.compare.Contender;
import org.splitswap.show.figure.paper.Comparison;
import org.splitswap.ui.model.Models;

/** The files behind what a window shows, which its exports and saves must leave alone. */
public record FilesInUse(List<Scenario> scenarios, Optional<Lesson> lesson) {
    /** The run on screen, what it was changed from, the runs beside it, and every page of an open lesson. */
    public static FilesInUse of(Models models) {
        Stream<Run> runs = Stream.concat(
                models.playback().run().stream(),
                models.lab().comparison().get().stream()
                        .flatMap(all -> all.entrants().stream())
                        .map(Comparison.Entrant::run));
        Stream<Run> pools = models.lab().pools().compared().get().stream()
                .flatMap(compared -> compared.pools().contenders().stream())
                .map(Contender::run);
        return new FilesInUse(
                Stream.of(runs.map(Run::scenario), pools.map(Run::scenario), models.workbench().original().stream())
                        .flatMap(Function.identity())
                        .toList(),
                models.tutor()
                        .shownCard()
                        .get()
                        .flatMap(shown -> shown.place().deck() instanceof Deck.OfLesson deck
                                ? Optional.of(deck.runs().lesson())
                                : Optional.empty()));
    }

    public InputFiles all() {
        return scenarios.stream()
                .map(Scenarios::inputs)
                .reduce(lesson.map(LessonFiles::of).orElse(InputFiles.NONE), InputFiles::and);
    }

    /** A run that was opened from a file may go back into it, with new notes. Another run may not take its place. */
    public void saveRun(SavedRun saved, Path file, Progress progress) {
        boolean isItsOwnFile = all().files().stream()
                        .anyMatch(input -> Inputs.hasEnding(input, RunFiles.ENDING) && InputFiles.isSame(input, file))
                && RunFiles.holds(file, saved.run(), progress);
        if (!isItsOwnFile) {
            all().requireApart(file);
        }
        RunFiles.write(saved, file);
    }
}
