package org.splitswap.ui.into;

import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.splitswap.base.trace.Trace;
import org.splitswap.course.lesson.WindowPart;
import org.splitswap.run.into.StepInto;
import org.splitswap.run.into.StepTarget;
import org.splitswap.run.into.SteppedInto;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.run.result.SavedRun;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.ui.ProgramKind;
import org.splitswap.ui.model.Display;
import org.splitswap.ui.model.Models;
import org.splitswap.ui.model.Playback;
import org.splitswap.ui.model.ProgramEditor;
import org.splitswap.ui.model.ScenarioEdits;

/** Stepping into the kernel of the run on screen, and back out to that run as it was left. It has no controls. */
public final class StepIn {
    /** The run that was stepped out of, what was asked of it, where that led, and how to return. */
    private record Visit(Run outer, StepTarget target, SteppedInto inner, Runnable wayBack) {}

    /**
     * Where the user stands.
     *
     * @param outerTitle of the run to go back to
     * @param step absent once the launch has been changed, since the facts were about another
     */
    public record Inside(String outerTitle, Optional<SteppedInto> step) {}

    private final Models models;
    private final Playback playback;
    private final ReadOnlyObjectWrapper<Optional<Inside>> inside = new ReadOnlyObjectWrapper<>(Optional.empty());
    private Optional<Visit> visit = Optional.empty();

    public StepIn(Models models) {
        this.models = models;
        playback = models.playback();
        // An edit keeps a scenario's source, so the way back outlasts it.
        playback.onRun(run -> inside.set(visit.filter(made -> run.launch().isPresent()
                        && run.scenario()
                                .source()
                                .equals(made.inner().run().scenario().source()))
                .map(made -> new Inside(
                        made.outer().scenario().title(),
                        Optional.of(made.inner())
                                .filter(step -> step.run().trace().equals(run.trace()))))));
    }

    /** Present while the run on screen is one that was stepped into. */
    public ReadOnlyObjectProperty<Optional<Inside>> inside() {
        return inside.getReadOnlyProperty();
    }

    /** Steps into the selected span, or else the kernel that began last, or else the next. From inside, it steps back out. */
    public void toggle() {
        if (inside.get().isPresent()) {
            stepOut();
            return;
        }
        playback.viewpoint()
                .get()
                .flatMap(this::targetAt)
                .ifPresentOrElse(
                        this::stepInto,
                        () -> models.workbench()
                                .notices()
                                .tell(
                                        "There is no kernel here to step into. A pipeline has one, and so does a task that clusters."));
    }

    /** What a part of a figure leads into, if anything. */
    public Optional<StepTarget> targetOf(Target target) {
        return target instanceof Target.OfSpan span
                ? playback.run().flatMap(run -> StepTarget.ofSpan(span.subject(), run))
                : Optional.empty();
    }

    public void stepInto(StepTarget target) {
        playback.run()
                .ifPresent(outer -> models.workbench()
                        .runAside(
                                (runner, progress) -> StepInto.of(outer, target, progress),
                                inner -> arrive(new Visit(outer, target, inner, wayBack())),
                                failure -> {}));
    }

    /** From inside, follows another point of the same launch. */
    public void follow(int point) {
        visit.ifPresent(made -> models.workbench()
                .runAside(
                        (runner, progress) ->
                                StepInto.of(made.outer(), made.target().withPoint(point), progress),
                        inner -> arrive(new Visit(made.outer(), made.target(), inner, made.wayBack())),
                        failure -> {}));
    }

    public void stepOut() {
        if (inside.get().isPresent()) {
            visit.orElseThrow().wayBack().run();
        }
    }

    private Runnable wayBack() {
        Runnable showAgain = new ScenarioEdits(models.workbench()).wayBack();
        Target selected = playback.viewpoint().get().map(Viewpoint::selection).orElse(Target.none());
        Display display = models.display();
        Optional<ProgramKind> written = Optional.of(display.written().get())
                .filter(any -> display.writing().get());
        Optional<WindowPart> enlarged = display.enlarged().get();
        Map<ProgramEditor, String> typed = Stream.of(models.loop(), models.kernel())
                .filter(editor -> editor.edited().get())
                .collect(Collectors.toMap(
                        editor -> editor, editor -> editor.text().get()));
        return () -> {
            display.write(false);
            showAgain.run();
            playback.select(selected);
            typed.forEach(ProgramEditor::replaceText);
            enlarged.filter(part -> !enlarged.equals(display.enlarged().get())).ifPresent(display::toggleEnlarged);
            written.ifPresent(display::write);
        };
    }

    private void arrive(Visit made) {
        visit = Optional.of(made);
        models.display().write(false);
        new ScenarioEdits(models.workbench())
                .enter(new SavedRun(made.inner().run(), Marks.NONE, made.inner().cursor()));
        // Enlarged code would hide the lanes.
        models.display().enlarged().get().filter(WindowPart.CODE::equals).ifPresent(models.display()::toggleEnlarged);
    }

    private Optional<StepTarget> targetAt(Viewpoint viewpoint) {
        Trace<RunState> trace = viewpoint.run().trace();
        int cursor = playback.cursor().get();
        return targetOf(viewpoint.selection())
                .or(() -> IntStream.concat(
                                IntStream.iterate(cursor, event -> event >= 0, event -> event - 1),
                                IntStream.range(cursor + 1, trace.size()))
                        .mapToObj(event -> trace.get(event).event() instanceof TaskEvent.Start start
                                ? StepTarget.ofSpan(start.subject(), viewpoint.run())
                                : Optional.<StepTarget>empty())
                        .filter(Optional::isPresent)
                        .findFirst()
                        .flatMap(Function.identity()));
    }
}
