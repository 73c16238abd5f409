package org.splitswap.show.narrate.loop;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.Phrases;
import org.splitswap.base.Times;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.pipeline.Call;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Stage;

/** Sentences for one command of any host loop, with the buffers and the wait list that its call was given. */
public record CommandSentences(Run run, FrameStage work, Optional<Call> call) {
    public String submitted() {
        List<String> awaited = call.stream()
                .flatMap(made -> made.waitList().stream())
                .map(on -> LoopWords.the(on, work))
                .distinct()
                .toList();
        if (work.stage() == Stage.RENDER) {
            return "%s joins the render thread's queue, because %s."
                    .formatted(
                            LoopWords.capital(LoopWords.the(work)),
                            Phrases.clause(awaited, "is complete", "are complete")
                                    .map(over -> over + ", and it waits for nothing else")
                                    .orElse("the host has issued it with nothing to wait for"));
        }
        return "The host puts %s into %s, %s."
                .formatted(
                        LoopWords.the(work),
                        LoopWords.queue(run, work),
                        awaited.isEmpty()
                                ? "with an empty wait list, so it starts as soon as its queue and its engine get to it"
                                : "with %s on its wait list, so it cannot start before %s"
                                        .formatted(
                                                Phrases.some(awaited),
                                                awaited.size() == 1 ? "that is complete" : "those are complete"));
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
