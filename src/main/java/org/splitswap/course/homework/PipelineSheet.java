package org.splitswap.course.homework;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Span;
import org.splitswap.base.trace.Trace;
import org.splitswap.course.question.Prediction;
import org.splitswap.course.question.Question;
import org.splitswap.run.result.FrameStats;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.show.figure.paper.Handout;
import org.splitswap.show.narrate.Narrator;

/** A pipeline as a problem: draw its first frames, and find its pace. */
record PipelineSheet(Run run) implements Sheet {
    private static final int FRAMES_DRAWN = 4;
    private static final List<String> HEADING = List.of("Period", "Latency", "Period with one set");

    PipelineSheet {
        if (run.timeline().stats().filter(frames -> frames.count() > 1).isEmpty()) {
            throw BadInputException.at(
                    run.scenario().source(), 0, "a worksheet needs a pipeline that draws at least two frames");
        }
    }

    @Override
    public List<Handout.Item> problem() {
        RingSettings ring = run.ring().orElseThrow();
        return List.of(
                new Handout.Words(
                        "A pipeline has %s, which frames take in turn. Each frame goes through four stages in order, each on a lane of its own, with these modelled times."
                                .formatted(Counts.of(ring.sets(), "buffer set"))),
                new Handout.Table(List.of(
                        Stream.of(Stage.values()).map(Stage::lane).toList(),
                        Stream.of(Stage.values())
                                .map(stage -> Times.format(frames().stages().nanos(stage)))
                                .toList())),
                new Handout.Words(
                        "A lane works on one frame at a time. A frame holds its set from the start of its upload to the end of its render, and every stage starts as early as it can. "
                                + "On a tie, what ends goes before what starts, and the earlier frame goes first."
                                + ring.intervalNanos().stream()
                                        .mapToObj(nanos -> " A frame is asked for every %s; if no set is free, it %s."
                                                .formatted(
                                                        Times.format(nanos),
                                                        ring.whenBusy() == RingSettings.WhenBusy.SKIP
                                                                ? "is skipped"
                                                                : "waits"))
                                        .findFirst()
                                        .orElse("")
                                + (ring.fault() == Fault.NONE
                                        ? ""
                                        : " The loop has the fault '" + Keywords.of(ring.fault())
                                                + "', which overrides these rules.")),
                new Handout.Heading("1. Draw the first frames, up to frame " + (FRAMES_DRAWN - 1)),
                strips().blank(),
                new Handout.Heading("2. Once it runs steadily"),
                new Handout.Words(
                        "The period is the mean time between the ends of two renders. The latency runs from the start of a frame's upload to the end of its render."),
                new Handout.Table(List.of(HEADING, List.of("", "", ""))));
    }

    @Override
    public List<Handout.Item> solution() {
        Narrator narrator = new Narrator(run);
        Question period = Prediction.after(run, Trace.START).findFirst().orElseThrow();
        return List.of(
                strips(),
                new Handout.Table(List.of(HEADING, statistics())),
                new Handout.Words(
                        period.judge(period.rightAnswer()).reason()
                                + " With one set nothing overlaps, so the period is the sum of the stages. All times are modelled."),
                new Handout.Heading("Stage by stage"),
                Sheet.table(
                        List.of("Starts", "Ends", "Why then"),
                        run.timeline().lanes().stream()
                                .flatMap(lane -> lane.work().spans().stream())
                                .filter(span -> isDrawn(span.what()))
                                .sorted(Comparator.comparingInt(Span::startEvent)),
                        span -> List.of(
                                Times.format(span.startNanos()),
                                Times.format(span.endNanos()),
                                narrator.causeOfStart(span.startEvent()))));
    }

    @Override
    public String key() {
        return "renders end at "
                + strips().rows().get(Stage.RENDER.ordinal()).bars().stream()
                        .map(bar -> Times.format(bar.to()))
                        .collect(Collectors.joining(", "))
                + "; period %s; latency %s; with one set %s"
                        .formatted(statistics().toArray());
    }

    private List<String> statistics() {
        return LongStream.of(
                        frames().periodNanos(),
                        frames().latencyNanos(),
                        frames().stages().sum())
                .mapToObj(Times::format)
                .toList();
    }

    private Handout.Strips strips() {
        return Sheet.lanes(run, PipelineSheet::isDrawn, subject -> "" + ((FrameStage) subject).frame());
    }

    private static boolean isDrawn(Subject subject) {
        return subject instanceof FrameStage work && work.frame() < FRAMES_DRAWN;
    }

    private FrameStats frames() {
        return run.timeline().stats().orElseThrow();
    }
}
