package org.splitswap.show.export.data;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Keywords;
import org.splitswap.base.trace.Span;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.Timeline;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.narrate.loop.LoopWords;

/** The spans of a run as data: those that touch a range of times and, where the future is hidden, have ended. */
public record SpanTable(Viewpoint viewpoint, Optional<Range> times) {
    /** Work on a lane, or a stall before that work. */
    record Row(int lane, Span<?> span, Subject subject, Optional<Wait.Cause> stall) {}

    public SpanTable {
        if (viewpoint.run().timeline().isEmpty()) {
            throw BadInputException.at(
                    viewpoint.run().scenario().source(),
                    0,
                    "nothing in this run takes time, so it has no spans; 'run --json' gives its events");
        }
    }

    boolean includes(Span<?> span) {
        return span.startEvent() <= viewpoint.horizon()
                && !viewpoint.conceals(span)
                && times.map(range -> span.endNanos() >= range.from() && span.startNanos() <= range.to())
                        .orElse(true);
    }

    List<Row> rows() {
        List<Timeline.LaneSpans> lanes = viewpoint.run().timeline().lanes();
        return IntStream.range(0, lanes.size())
                .boxed()
                .flatMap(lane -> Stream.concat(
                        lanes.get(lane).work().spans().stream()
                                .map(span -> new Row(lane, span, span.what(), Optional.empty())),
                        lanes.get(lane).stalls().spans().stream()
                                .map(span -> new Row(
                                        lane,
                                        span,
                                        span.what().subject(),
                                        Optional.of(span.what().waited().cause())))))
                .filter(row -> includes(row.span()))
                .sorted(Comparator.comparingInt(row -> row.span().startEvent()))
                .toList();
    }

    /** The heading, and then a row for each span. */
    public Stream<List<String>> cells() {
        return Stream.concat(
                Stream.of(List.of(
                        "lane",
                        "name",
                        "kind",
                        "frame",
                        "set",
                        "startNanos",
                        "endNanos",
                        "cause",
                        "note",
                        "timing",
                        "title",
                        "line",
                        "queue",
                        "part",
                        "parts")),
                rows().stream().map(this::cells));
    }

    private List<String> cells(Row row) {
        Run run = viewpoint.run();
        Optional<FrameStage> stage = row.subject() instanceof FrameStage work ? Optional.of(work) : Optional.empty();
        return List.of(
                run.timeline().lanes().get(row.lane()).name(),
                row.subject().name(),
                row.stall().isPresent() ? "stall" : "work",
                stage.map(own -> "" + own.frame()).orElse(""),
                stage.map(own -> "" + own.set()).orElse(""),
                "" + row.span().startNanos(),
                "" + row.span().endNanos(),
                row.stall().map(Keywords::of).orElse(""),
                viewpoint.notes().getOrDefault(row.span().startEvent(), ""),
                run.device().badge(),
                run.scenario().title(),
                run.trace().get(row.span().startEvent()).line().stream()
                        .mapToObj(Integer::toString)
                        .findFirst()
                        .orElse(""),
                stage.flatMap(own -> LoopWords.queueName(run, own)).orElse(""),
                stage.map(own -> "" + own.part().index()).orElse(""),
                stage.map(own -> "" + own.part().count()).orElse(""));
    }
}
