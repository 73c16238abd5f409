package org.splitswap.course.homework;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Span;
import org.splitswap.run.result.FramePace;
import org.splitswap.run.result.FrameStats;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.pipeline.SteadyState;
import org.splitswap.show.figure.paper.Handout;
import org.splitswap.show.narrate.Narrator;
import org.splitswap.show.narrate.PaceSentences;

/** A pipeline as a problem: draw its first frames, and find its pace. */
record PipelineSheet(Run run) implements Sheet {
    private static final int FRAMES_DRAWN = 4;
    private static final List<String> HEADING = List.of("Period", "Latency", "Period with one set");

    PipelineSheet {
        if (!run.ring().orElseThrow().isPlainRing()) {
            throw BadInputException.at(
                    run.scenario().source(),
                    0,
                    "a worksheet's rules hold only for the usual loop; take out 'program', 'chunks', 'upload', 'copy-engines' and 'display'");
        }
        if (run.timeline().stats().filter(frames -> frames.count() > 1).isEmpty()) {
            throw BadInputException.at(
                    run.scenario().source(), 0, "a worksheet needs a pipeline that draws at least two frames");
        }
    }

    @Override
    public List<Handout.Item> problem() {
        RingSettings ring = ring();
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
                                + tickRule() + faultRule()),
                new Handout.Heading(
                        "1. Draw the first frames, up to frame " + (Math.min(FRAMES_DRAWN, ring.frames()) - 1)),
                strips().blank(),
                new Handout.Heading("2. Once it runs steadily"),
                new Handout.Words(
                        (pace().phase() == FramePace.Phase.STEADY ? "" : "Suppose that frames go on being asked for. ")
                                + "The period is the mean time between the ends of two renders. The latency runs from the start of a frame's upload to the end of its render."),
                new Handout.Table(List.of(HEADING, List.of("", "", ""))));
    }

    @Override
    public List<Handout.Item> solution() {
        Narrator narrator = new Narrator(run);

        return List.of(
                strips(),
                new Handout.Table(List.of(HEADING, statistics())),
                new Handout.Words(whyThatPace() + " " + whyWithOneSet() + " All times are modelled."),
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

    private String tickRule() {
        String ifBusy = ring().fault() == Fault.NO_BACKPRESSURE
                ? ""
                : "; if no set is free, it " + (ring().dropsFrames() ? "is skipped" : "waits");
        return ring().tickNanos(frames().stages()).stream()
                .mapToObj(nanos -> " A frame is asked for every " + Times.format(nanos) + ifBusy + ".")
                .findFirst()
                .orElse("");
    }

    private String faultRule() {
        String rule =
                switch (ring().fault()) {
                    case WAIT_ON_BACK -> ": a frame's upload does not start until the frame before it has been drawn.";
                    case NO_BACKPRESSURE ->
                        ": each frame takes a new set, however many are in use, until the pool is full.";
                    case DOUBLE_MAP -> ": that is why it loses frames.";
                    case NONE, SHARED_BUFFER, STALE_HIT_TEST -> ", which changes no time.";
                };
        return ring().fault() == Fault.NONE
                ? ""
                : " The loop has the fault '" + Keywords.of(ring().fault()) + "'" + rule;
    }

    private String whyThatPace() {
        FramePace pace = pace();
        PaceSentences why = new PaceSentences(run, pace);
        return pace.steady().isPresent()
                ? why.period() + " " + why.latency() + why.startUp()
                : "It never runs steadily: frames come faster than they leave, so each waits longer than the last.";
    }

    private String whyWithOneSet() {
        return withOneSet().periodNanos() == frames().stages().sum()
                ? "With one set nothing overlaps, so the period is the sum of the stages."
                : "With one set nothing overlaps, and a frame also waits for its tick.";
    }

    /** The same clock, with one set that frames have to share. */
    private SteadyState withOneSet() {
        return SteadyState.of(
                        ring().with(draft -> {
                            draft.sets = 1;
                            draft.intervalNanos = ring().tickNanos(frames().stages());
                            draft.fault = ring().fault() == Fault.NO_BACKPRESSURE ? Fault.NONE : ring().fault();
                        }),
                        frames().stages())
                .orElseThrow();
    }

    private List<String> statistics() {
        Optional<SteadyState> steady = pace().steady();
        return List.of(
                steady.map(pace -> Times.format(pace.periodNanos())).orElse("never steady"),
                steady.map(pace -> Times.format(pace.latencyNanos())).orElse("keeps growing"),
                Times.format(withOneSet().periodNanos()));
    }

    private RingSettings ring() {
        return run.ring().orElseThrow();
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

    private FramePace pace() {
        return FramePace.of(run).orElseThrow();
    }
}
