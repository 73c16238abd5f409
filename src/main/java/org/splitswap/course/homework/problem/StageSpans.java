package org.splitswap.course.homework.problem;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.splitswap.base.trace.Span;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.pipeline.StageTimes;
import org.splitswap.show.figure.paper.Handout;
import org.splitswap.show.narrate.Narrator;

/** The commands that a pipeline's run has carried out, for the sheets that ask when they end. */
record StageSpans(Run run, Predicate<FrameStage> wanted) {
    StageTimes times() {
        return run.ring().orElseThrow().stageTimes().orElseThrow();
    }

    Unit unit() {
        return Unit.ofTime(times().nanos(times().longest()));
    }

    long endNanos() {
        return spans().mapToLong(Span::endNanos).max().orElse(0);
    }

    /** The times of the stages, as a sheet gives them. */
    Handout.Table table(Function<Stage, String> heading, ToLongFunction<Stage> nanos) {
        return new Handout.Table(List.of(
                Stream.of(Stage.values()).map(heading).toList(),
                Stream.of(Stage.values())
                        .map(stage -> Sheet.given(nanos.applyAsLong(stage)))
                        .toList()));
    }

    /** When a command ends. One that is left out never does. */
    Answer end(String name, Predicate<FrameStage> which) {
        Optional<Span<Subject>> found =
                spans().filter(span -> which.test((FrameStage) span.what())).findFirst();
        Unit unit = unit();
        return new Answer(
                name,
                unit,
                found.stream().mapToLong(Span::endNanos).findFirst(),
                found.map(span -> "%s It ends at %s + %s."
                                .formatted(
                                        whyThen(span),
                                        unit.text(span.startNanos()),
                                        unit.text(span.endNanos() - span.startNanos())))
                        .orElse("That frame is skipped."));
    }

    Handout.Strips strips(Function<FrameStage, String> name) {
        return Diagrams.lanes(run, this::isWanted, subject -> name.apply((FrameStage) subject));
    }

    /** Each command in the order in which they start. */
    Handout.Table reasons() {
        return Handout.Table.of(
                List.of("Starts", "Ends", "Why then"),
                spans().sorted(Comparator.comparingInt(Span::startEvent)),
                span -> List.of(unit().text(span.startNanos()), unit().text(span.endNanos()), whyThen(span)));
    }

    private String whyThen(Span<Subject> span) {
        return run.ring().orElseThrow().isPlainRing()
                ? new Narrator(run).causeOfStart(span.startEvent())
                : whyChunkThen(span);
    }

    /** The narrator would name the loop's buffers and queues, which a sheet does not show. */
    private String whyChunkThen(Span<Subject> span) {
        FrameStage work = (FrameStage) span.what();
        if (work.stage() == Stage.RENDER) {
            return "The render starts when the last chunk is back.";
        }
        String starts = "The %s of chunk %s starts "
                .formatted(work.stage().lane(), work.part().index());
        List<FrameStage> ended = spans().filter(
                        other -> other.endNanos() == span.startNanos() && other.startEvent() < span.startEvent())
                .map(other -> (FrameStage) other.what())
                .toList();
        Optional<String> ofStream = ended.stream()
                .filter(other -> other.part().equals(work.part()))
                .findFirst()
                .map(other -> "when its " + other.stage().lane() + " has ended.");
        Optional<String> ofEngine = ended.stream()
                .filter(other -> engine(other).equals(engine(work)))
                .findFirst()
                .map(other -> "when the %s of chunk %s has left the %s engine."
                        .formatted(other.stage().lane(), other.part().index(), engine(work)));
        return starts + ofStream.or(() -> ofEngine).orElse("at once.");
    }

    private String engine(FrameStage work) {
        return work.stage() != Stage.COMPUTE && run.ring().orElseThrow().copyEngines() == 1
                ? "copy"
                : work.stage().lane();
    }

    private Stream<Span<Subject>> spans() {
        return run.timeline().lanes().stream()
                .flatMap(lane -> lane.work().spans().stream())
                .filter(span -> isWanted(span.what()));
    }

    private boolean isWanted(Subject subject) {
        return subject instanceof FrameStage work && wanted.test(work);
    }
}
