package org.splitswap.ui.model;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Inputs;
import org.splitswap.base.Progress;
import org.splitswap.course.exercise.Exercises;
import org.splitswap.course.lesson.Lessons;
import org.splitswap.run.engine.RunSource;
import org.splitswap.run.scenario.PipelineSpec;
import org.splitswap.run.scenario.PoolSpec;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.WorkloadSpec;
import org.splitswap.run.scenario.yaml.Scenarios;
import org.splitswap.runtime.cluster.KernelChoice;
import org.splitswap.runtime.cluster.KernelKind;
import org.splitswap.runtime.cluster.OwnKernel;
import org.splitswap.runtime.geo.read.Columns;
import org.splitswap.runtime.geo.read.DataFiles;
import org.splitswap.runtime.lang.SourceException;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.ui.Home;
import org.splitswap.ui.LastOpened;
import org.splitswap.ui.ProgramKind;

/** Opens whatever a user chooses or drops, by what kind of file it is. */
public record Opener(
        Workbench workbench,
        Tutor tutor,
        Coach coach,
        ProgramEditor loop,
        ProgramEditor kernel,
        Display display,
        Home home) {
    /** Notes something that has opened, for the next launch and for the recent files. */
    public void remember(Path name) {
        if (!Lessons.isTour(name)) {
            home.lastOpened().update(old -> LastOpened.of(name));
        }
        if (Files.exists(name)) {
            display.change(settings -> settings.withRecent(name));
        }
    }

    /** One file of points and one of polygons may come together. Of anything else, the first is opened. */
    public void open(List<Path> files) {
        // A scenario may be dropped together with its data, in any order.
        Path first = files.stream()
                .filter(file -> !DataFiles.isTable(file) && !Inputs.hasEnding(file, ".geojson", ".geojson.gz"))
                .findFirst()
                .orElse(files.get(0));
        Consumer<Optional<Throwable>> remember = failure -> {
            if (failure.isEmpty()) {
                remember(first);
            }
        };
        try {
            if (Files.isDirectory(first)) {
                openFolder(first, remember);
            } else if (Exercises.isExercise(first)) {
                coach.open(first, remember);
            } else if (Scenarios.isProgramFile(first) && (display.writing().get() || coach.wants(loop))) {
                loop.open(first);
            } else if (Scenarios.isKernelFile(first)
                    && (coach.wants(kernel)
                            || (display.writing().get() && display.written().get() == ProgramKind.KERNEL))) {
                kernel.open(first);
            } else if (Scenarios.isKernelFile(first)
                    && files.size() == 1
                    && workbench.scenario().pipeline().isPresent()) {
                openBesidePipeline(first, remember);
            } else if (Lessons.isLesson(first)) {
                tutor.openLesson(first, remember);
            } else {
                Scenario current = workbench.scenario();
                workbench.open(
                        progress -> files.stream().allMatch(DataFiles::isMapData)
                                ? new RunSource.ToRun(withData(current, files, progress))
                                : openAlone(first, files, progress),
                        remember.andThen(failure -> {
                            if (failure.isEmpty()) {
                                tutor.close();
                                coach.close();
                            }
                        }));
            }
        } catch (BadInputException e) {
            workbench.notices().complain(e);
        }
    }

    /** A kernel that has the pipeline's parameters goes into it. Any other is a launch. */
    private void openBesidePipeline(Path file, Consumer<Optional<Throwable>> then) {
        OwnKernel own = new OwnKernel(Optional.of(file), Scenarios.kernel(file).text());
        try {
            own.function();
            new ScenarioEdits(workbench).setOwnKernel(own, then);
        } catch (SourceException misfit) {
            workbench.open(
                    progress -> new RunSource.ToRun(Scenarios.open(file, OptionalLong.empty(), progress)
                            .withNote("This is a launch of its own, and not part of the pipeline: " + misfit.reason()
                                    + ".")),
                    then);
        }
    }

    /** Lists a folder's lessons and exercises. It opens a lesson or, if there is none, the first exercise that has not been passed. */
    private void openFolder(Path folder, Consumer<Optional<Throwable>> then) {
        List<Lessons.Listed> exercises = Lessons.in(folder).stream()
                .filter(file -> Exercises.isExercise(file.name()))
                .toList();
        coach.setOwnExercises(exercises);
        tutor.openFolder(folder, then);
        if (tutor.ownLessons().isEmpty()) {
            coach.open(
                    exercises.stream()
                            .filter(exercise -> !coach.hasPassed(exercise))
                            .findFirst()
                            .orElse(exercises.get(0))
                            .name(),
                    then);
        }
    }

    private static RunSource openAlone(Path file, List<Path> files, Progress progress) {
        if (DataFiles.isMapData(file)) {
            return openAlone(
                    files.stream()
                            .filter(other -> !DataFiles.isMapData(other))
                            .findFirst()
                            .orElseThrow(),
                    files,
                    progress);
        }
        RunSource source = RunSource.open(file, OptionalLong.empty(), progress);
        List<Path> others = files.stream()
                .filter(other -> !other.equals(file) && !DataFiles.isMapData(other))
                .toList();
        return source instanceof RunSource.ToRun ? new RunSource.ToRun(noting(source.scenario(), others)) : source;
    }

    private static Scenario noting(Scenario scenario, List<Path> unopened) {
        return unopened.isEmpty()
                ? scenario
                : scenario.withNote(
                        "Not opened: %s. Only one scenario, or one file of points and one of polygons, can be open at a time."
                                .formatted(names(unopened.stream(), ", ")));
    }

    private static String names(Stream<Path> files, String between) {
        return files.map(file -> String.valueOf(file.getFileName())).collect(Collectors.joining(between));
    }

    /** The usual pipeline over these files, and over whichever of the current points and polygons they do not replace. It does not pan, so that the points lie where they are. */
    private static Scenario withData(Scenario current, List<Path> files, Progress progress) {
        WorkloadSpec data = current.pipeline()
                .map(PipelineSpec::workload)
                .orElse(WorkloadSpec.DEFAULT)
                .withKernel(current.ownKernel().map(KernelChoice.class::cast).orElse(KernelKind.POLYGONS));
        for (Path file : files) {
            Columns chosen = data.columns();
            data = DataFiles.isGeoJson(file) && DataFiles.holdsPolygons(file, progress)
                    ? data.withPolygons(Optional.of(file))
                            .withColumns(new Columns(chosen.x(), chosen.y(), Optional.empty()))
                    : data.withPoints(new WorkloadSpec.FromFile(file))
                            .withColumns(new Columns(Optional.empty(), Optional.empty(), chosen.name()));
        }
        List<Path> used = Stream.concat(
                        data.points() instanceof WorkloadSpec.FromFile from ? Stream.of(from.file()) : Stream.empty(),
                        data.polygons().stream())
                .toList();
        Scenario scenario = Scenario.ofPool(names(used.stream(), " on "), PoolSpec.DEFAULT, List.of())
                .withPipeline(new PipelineSpec(data, RingSettings.DEFAULT.with(ring -> ring.pan = false)));
        return noting(
                scenario, files.stream().filter(file -> !used.contains(file)).toList());
    }
}
