package org.splitswap.ui.model;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Progress;
import org.splitswap.course.exercise.Exercise;
import org.splitswap.course.exercise.ExerciseProgress;
import org.splitswap.course.exercise.Exercises;
import org.splitswap.course.exercise.OpenExercise;
import org.splitswap.course.exercise.OpeningEvent;
import org.splitswap.course.exercise.Verdict;
import org.splitswap.course.exercise.answer.EditedAnswer;
import org.splitswap.course.exercise.answer.KernelAnswer;
import org.splitswap.course.exercise.answer.SettingsAnswer;
import org.splitswap.course.exercise.answer.Submission;
import org.splitswap.course.lesson.Lessons;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.SavedRun;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.yaml.ScenarioKeys;
import org.splitswap.ui.Home;

/**
 * Puts an exercise on screen, checks the answer, and keeps the student's progress. A host loop or a kernel is written in its
 * {@link ProgramEditor}, and a pool's steps or a scenario's settings are those of the run on screen.
 */
public final class Coach {
    private final Workbench workbench;
    private final ProgramEditor loop;
    private final ProgramEditor kernel;
    private final Tutor tutor;
    private final Display display;
    private final Home home;
    private final ReadOnlyObjectWrapper<Optional<OpenExercise>> shown = new ReadOnlyObjectWrapper<>(Optional.empty());
    private List<Lessons.Listed> own = List.of();

    /** True while the coach, and not the student, puts another answer's run on screen. */
    private boolean entering;

    private Runnable beforeCheck = () -> {};

    Coach(Workbench workbench, ProgramEditor loop, ProgramEditor kernel, Tutor tutor, Display display, Home home) {
        this.workbench = workbench;
        this.loop = loop;
        this.kernel = kernel;
        this.tutor = tutor;
        this.display = display;
        this.home = home;
        loop.text().subscribe(this::followAnswer);
        kernel.text().subscribe(this::followAnswer);
        workbench.playback().onRun(run -> followAnswer());
        tutor.shownCard().subscribe((old, now) -> now.ifPresent(card -> close()));
    }

    public ReadOnlyObjectProperty<Optional<OpenExercise>> shown() {
        return shown.getReadOnlyProperty();
    }

    /** The exercises of the folder that was opened last. */
    public List<Lessons.Listed> ownExercises() {
        return own;
    }

    void setOwnExercises(List<Lessons.Listed> exercises) {
        own = exercises;
    }

    /** Whether the answer to the open exercise is written in this editor. */
    boolean wants(ProgramEditor editor) {
        return editor().equals(Optional.of(editor));
    }

    /** The keys that the open exercise lets the student change, each with its value. */
    public Map<String, String> settings() {
        return shown.get().map(open -> open.exercise().kind()).orElse(null) instanceof SettingsAnswer settings
                ? settings.starter().valuesIn(workbench.scenario())
                : Map.of();
    }

    /** Calls a listener whenever the {@link #settings} may have changed. */
    public void onSettings(Runnable listener) {
        shown.subscribe((old, now) -> {
            if (!old.map(OpenExercise::key).equals(now.map(OpenExercise::key))) {
                listener.run();
            }
        });
        workbench.onSettings(listener);
    }

    /** Lets a form {@link #set} what is still being typed. */
    public void beforeCheck(Runnable apply) {
        beforeCheck = apply;
    }

    /** Runs the case on screen with other values for some of the {@link #settings}, and says whether they will do. */
    public boolean set(Map<String, String> changed) {
        Exercise exercise = shown.get().orElseThrow().exercise();
        Map<String, String> values = new LinkedHashMap<>(settings());
        values.putAll(changed);
        Scenario given = exercise.cases().stream()
                .map(Exercise.Case::scenario)
                .filter(one -> one.title().equals(workbench.scenario().title()))
                .findFirst()
                .orElse(exercise.cases().get(0).scenario());
        try {
            run(exercise.kind().complete(given, Submission.typed(ScenarioKeys.write(values))), () -> {});
            return true;
        } catch (BadInputException e) {
            workbench.notices().complain(new BadInputException(e.reason())); // a form has no lines
            return false;
        }
    }

    /** Whether the open exercise asks only for settings of a pipeline or of tasks, so that the pool plays no part in it. */
    public boolean isAboutTiming() {
        return shown.get()
                .filter(open -> open.exercise().kind() instanceof SettingsAnswer settings && !settings.changesPool())
                .isPresent();
    }

    public boolean hasPassed(Lessons.Listed exercise) {
        return home.exerciseProgress().get().of(Exercises.key(exercise)).passed();
    }

    /** Opens an exercise at its first case, with the answer as the student left it. */
    public void open(Path name, Consumer<Optional<Throwable>> then) {
        record Opening(Exercise exercise, Run run) {}
        workbench.runAside(
                (runner, progress) -> {
                    Exercise exercise = Exercises.open(name);
                    return new Opening(
                            exercise, firstRun(exercise, exercise.starter().text(), runner, progress));
                },
                opening -> {
                    Exercise exercise = opening.exercise();
                    close();
                    tutor.close();
                    present(opening.run());
                    enter(OpenExercise.of(exercise, standing(exercise).hints()), false, then);
                },
                failure -> then.accept(Optional.of(failure)));
    }

    public void close() {
        if (shown.get().isPresent()) {
            shown.set(Optional.empty());
            loop.unassign();
            kernel.unassign();
            display.write(false);
        }
    }

    /** Runs the answer in every case, and opens the first failure. */
    public void check() {
        beforeCheck.run();
        Scenario wanted = workbench.scenario();
        if (shown.get().isPresent()
                && editor().isEmpty()
                && workbench
                        .playback()
                        .run()
                        .filter(run -> run.scenario().equals(wanted))
                        .isEmpty()) {
            run(wanted, this::checkNow); // the last edit is still on its way to the screen
        } else {
            checkNow();
        }
    }

    private void checkNow() {
        shown.get()
                .ifPresent(open -> answer(open)
                        .ifPresentOrElse(
                                text -> {
                                    editor().ifPresent(ProgramEditor::keep);
                                    keep(open, text);
                                    workbench.runAside(
                                            (runner, progress) -> Verdict.of(
                                                    open.exercise(), Submission.typed(text), runner, progress),
                                            verdict -> conclude(text, verdict),
                                            failure -> {});
                                },
                                () -> workbench
                                        .notices()
                                        .tell(((EditedAnswer) open.exercise().kind()).tooMuchChanged())));
    }

    /** Opens a failure's case at the event that shows it, or marks the line at which the answer stopped. */
    public void show(Verdict.Failure failure) {
        failure.trial().mistake().ifPresent(mistake -> editor().ifPresent(editor -> editor.showProblem(mistake)));
        failure.shortfall().scene().ifPresent(scene -> {
            workbench.present(new SavedRun(scene.run(), Marks.NONE, scene.event()));
            workbench.playback().goTo(scene.event());
        });
    }

    public void hint() {
        shown.get().map(OpenExercise::withNextHint).ifPresent(open -> {
            remember(open, standing -> standing.withHints(open.hints()));
            shown.set(Optional.of(open));
        });
    }

    /** Puts the solution in place of the student's answer, or brings that back. */
    public void toggleSolution() {
        shown.get().ifPresent(open -> enter(open.showingSolution(!open.showsSolution()), true, failure -> {}));
    }

    /** Goes back to the starter. That can be undone. */
    public void startAgain() {
        shown.get()
                .map(OpenExercise::exercise)
                .ifPresent(exercise -> editor().ifPresentOrElse(
                                editor -> editor.replaceText(exercise.starter().text()),
                                () -> run(Exercises.opening(exercise), () -> {})));
    }

    private void run(Scenario scenario, Runnable then) {
        workbench.run(
                RunRequest.asOpened(scenario, DeviceChoice.MODEL),
                new Arrival(saved -> OpeningEvent.atEnd(saved.run()), failure -> {
                    if (failure.isEmpty()) {
                        then.run();
                    }
                }));
    }

    private Optional<ProgramEditor> editor() {
        return shown.get().flatMap(open -> editorFor(open.exercise()));
    }

    /** Empty if the answer is no program. */
    private Optional<ProgramEditor> editorFor(Exercise exercise) {
        return exercise.kind() instanceof EditedAnswer
                ? Optional.empty()
                : Optional.of(exercise.kind() instanceof KernelAnswer ? kernel : loop);
    }

    /** The exercise after the open one, in its folder or among the bundled ones. */
    public Optional<Lessons.Listed> following() {
        return shown.get()
                .flatMap(open -> Stream.of(own, Exercises.listed())
                        .flatMap(all -> all.stream()
                                .dropWhile(one -> !Exercises.key(one).equals(open.key()))
                                .skip(1))
                        .findFirst());
    }

    /** Shows the student's answer or the solution, and runs it unless it is the starter whose run is on screen. */
    private void enter(OpenExercise open, boolean rerun, Consumer<Optional<Throwable>> then) {
        Exercise exercise = open.exercise();
        String starter = exercise.starter().text();
        String text = open.showsSolution()
                ? exercise.solution().text()
                : standing(exercise).steps().orElse(starter);
        editorFor(exercise).ifPresent(editor -> {
            editor.assign((open.showsSolution() ? "solution:" : "exercise:") + open.key(), exercise.title(), text);
            if (open.showsSolution()) {
                editor.replaceText(text);
            }
            shown.set(Optional.of(open));
        });
        String answer = editorFor(exercise).map(editor -> editor.text().get()).orElse(text);
        Runnable arrive = () -> {
            shown.set(Optional.of(shown.get()
                    .map(now -> now.showingSolution(open.showsSolution()))
                    .orElse(open)));
            then.accept(Optional.empty());
        };
        if (!rerun && answer.equals(starter)) {
            arrive.run();
            return;
        }
        workbench.runAside(
                (runner, progress) -> firstRun(exercise, answer, runner, progress),
                run -> {
                    entering = true;
                    present(run);
                    entering = false;
                    arrive.run();
                },
                failure -> then.accept(Optional.of(failure)));
    }

    /** The first case with an answer in it or, if that cannot run, with the starter or with nothing. */
    private static Run firstRun(Exercise exercise, String answer, Runner runner, Progress progress) {
        for (String text : List.of(answer, exercise.starter().text())) {
            Optional<Run> run = Verdict.attempt(
                            exercise, exercise.cases().get(0), Submission.typed(text), runner, progress)
                    .run();
            if (run.isPresent()) {
                return run.get();
            }
        }
        return runner.run(
                exercise.kind()
                        .complete(
                                exercise.cases().get(0).scenario(),
                                Submission.typed(exercise.kind().idle())),
                DeviceChoice.MODEL,
                progress);
    }

    private void present(Run run) {
        workbench.present(new SavedRun(run, Marks.NONE, OpeningEvent.of(run)));
    }

    private void conclude(String text, Verdict verdict) {
        shown.get().ifPresent(open -> {
            if (verdict.passed() && !open.showsSolution()) {
                remember(open, ExerciseProgress.Standing::afterPassing);
            }
            boolean current = answer(open).equals(Optional.of(text));
            shown.set(Optional.of(open.checked(text, verdict).withAnswer(answer(open))));
            if (current) {
                verdict.failures().stream()
                        .findFirst()
                        .ifPresentOrElse(
                                this::show,
                                () -> present(verdict.trials().get(0).run().orElseThrow()));
            }
        });
    }

    private void followAnswer() {
        shown.get().filter(open -> !entering).ifPresent(open -> {
            Optional<String> answer = answer(open);
            // Another scenario that is just being opened may have the same pool, and its steps are no answer.
            if (workbench.scenario().source().equals(open.exercise().source())) {
                answer.ifPresent(text -> keep(open, text));
            }
            shown.set(Optional.of(open.withAnswer(answer)));
        });
    }

    /** Empty if the run on screen is none of the cases. */
    private Optional<String> answer(OpenExercise open) {
        if (!(open.exercise().kind() instanceof EditedAnswer kind)) {
            return editorFor(open.exercise()).map(editor -> editor.text().get());
        }
        return workbench
                .playback()
                .run()
                .flatMap(run -> open.exercise().cases().stream()
                        .sorted(Comparator.comparingInt(
                                one -> -one.scenario().steps().size()))
                        .flatMap(one -> kind.answerIn(run.scenario(), one.scenario()).stream())
                        .findFirst());
    }

    /** The editor keeps a program's text by itself. */
    private void keep(OpenExercise open, String text) {
        if (open.exercise().kind() instanceof EditedAnswer && !open.showsSolution()) {
            remember(open, standing -> standing.withSteps(text));
        }
    }

    private ExerciseProgress.Standing standing(Exercise exercise) {
        return home.exerciseProgress().get().of(Exercises.key(exercise.listed()));
    }

    private void remember(OpenExercise open, UnaryOperator<ExerciseProgress.Standing> change) {
        home.exerciseProgress().update(progress -> progress.with(open.key(), change));
    }
}
