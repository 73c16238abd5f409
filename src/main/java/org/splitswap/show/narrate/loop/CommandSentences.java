package org.splitswap.show.narrate.loop;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.Phrases;
import org.splitswap.base.Times;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.pipeline.Call;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Stage;

/** Sentences for one command of any host loop, with the buffers and the wait list that its call was given. */
public record CommandSentences(Run run, FrameStage work, Optional<Call> call) {

    /** A command that waits for the host or the screen joins its queue only after that, which may be long after its call. */
    public String submitted() {
        String subject = LoopWords.capital(LoopWords.the(work))
                + call.map(made -> " (line %s)".formatted(made.line())).orElse("");
        if (work.stage() == Stage.RENDER) {
            return "%s goes to the render thread, because %s."
                    .formatted(
                            subject,
                            Phrases.clause(awaited(on -> true), "is complete", "are complete")
                                    .map(over -> over + " and it waits for nothing else")
                                    .orElse("it has nothing to wait for"));
        }
        List<String> onHost = awaited(on -> !isOnDevice(on));
        List<String> onDevice = awaited(CommandSentences::isOnDevice);
        String joins = "%s joins %s".formatted(subject, LoopWords.queue(run, work));
        if (!onHost.isEmpty()) {
            return "%s, now that %s.%s"
                    .formatted(
                            joins,
                            Phrases.clause(onHost, "is complete", "are complete")
                                    .orElseThrow(),
                            onDevice.isEmpty()
                                    ? ""
                                    : " It also has %s on its wait list.".formatted(Phrases.some(onDevice)));
        }
        return onDevice.isEmpty()
                ? joins + ". Its wait list is empty, so it waits only for its turn there and on its engine."
                : "%s, with %s on its wait list, so it cannot start before %s complete."
                        .formatted(joins, Phrases.some(onDevice), onDevice.size() == 1 ? "that is" : "those are");
    }

    private List<String> awaited(Predicate<Subject> wanted) {
        return call.stream()
                .flatMap(made -> made.waitList().stream())
                .filter(wanted)
                .map(on -> LoopWords.the(on, work, "the"))
                .distinct()
                .toList();
    }

    private static boolean isOnDevice(Subject command) {
        return command instanceof FrameStage other && other.stage() != Stage.RENDER;
    }

    public String started(Wait waited) {
        String part =
                work.part().isWhole() ? "" : "part %s of ".formatted(work.part().index());
        String what =
                switch (work.stage()) {
                    case UPLOAD -> "starts to upload %s into %s".formatted(points(), part + written());
                    case COMPUTE -> "starts its kernel on " + part + read();
                    case READBACK -> "starts its readback from " + part + read();
                    case RENDER -> "is drawn from " + part + read();
                };
        return "Frame %s %s, because %s.".formatted(work.frame(), what, new WaitClauses(run, work, waited).over());
    }

    /** It claims no right result, which a hazard could spoil. */
    public String finished(long nanos) {
        String result =
                switch (work.stage()) {
                    case UPLOAD -> "%s are in %s".formatted(points(), written());
                    case COMPUTE -> "it has written %s to %s".formatted(Counts.of(pointCount(), "label"), written());
                    case READBACK -> "the copy is in %s, where the host can read".formatted(written());
                    case RENDER ->
                        work.part().isWhole() ? "the picture is complete" : "that part of the picture is complete";
                };
        return "%s ends after %s: %s.".formatted(LoopWords.capital(LoopWords.the(work)), Times.format(nanos), result);
    }

    /** The buffer that the call was given first. */
    private String read() {
        return buffers().findFirst().orElse(LoopWords.set(work.set()));
    }

    /** The one that it was given last. */
    private String written() {
        return buffers().reduce((earlier, later) -> later).orElse(LoopWords.set(work.set()));
    }

    private Stream<String> buffers() {
        return call.stream().flatMap(made -> made.buffers().stream());
    }

    private String points() {
        return Counts.of(pointCount(), "point");
    }

    private long pointCount() {
        return work.part().of(run.map().orElseThrow().points());
    }
}
