package org.splitswap.course.homework.problem;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.Limits;
import org.splitswap.run.result.FramePace;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.pipeline.SteadyState;
import org.splitswap.show.figure.paper.Handout;
import org.splitswap.show.narrate.PaceSentences;

/** A pipeline as a problem: draw its first frames, and find its pace. */
record PipelineSheet(Run run) implements Sheet {
    private static final int FRAMES_DRAWN = 4;

    PipelineSheet {
        if (run.timeline().stats().filter(frames -> frames.count() > 1).isEmpty()) {
            throw Sheet.refusal(run.scenario(), "a worksheet needs a pipeline that draws at least two frames");
        }
    }

    /** The steady pace is worked out and not watched, so only the frames that are drawn need to run, unless some are skipped. */
    static PipelineSheet of(Scenario scenario, Solver solver) {
        return new PipelineSheet(solver.run(
                scenario.ring().orElseThrow().dropsFrames()
                        ? scenario
                        : scenario.withRing(ring -> ring.frames = Math.min(ring.frames, FRAMES_DRAWN))));
    }

    static void requireStatable(Scenario scenario) {
        if (!scenario.ring().orElseThrow().isPlainRing()) {
            throw Sheet.refusal(
                    scenario,
                    "a worksheet's rules hold only for the usual loop; take out 'program', 'chunks', 'upload', 'copy-engines' and 'display' or, for a 'streams' worksheet, give it 'program: stage-by-stage'");
        }
    }

    @Override
    public List<Handout.Item> statement() {
        return List.of(
                new Handout.Words(
                        "A pipeline has %s, which frames take in turn. Each frame goes through four stages in order, each on a lane of its own, with these modelled times."
                                .formatted(Counts.of(ring().sets(), "buffer set"))),
                commands().table(Stage::lane, commands().times()::nanos),
                new Handout.Words(
                        "Frames count from 0, and frame 0 starts at time 0. A lane works on one frame at a time. A frame holds its set from the start of its upload to the end of its render, and every stage starts as early as it can. "
                                + "On a tie, what ends goes before what starts, and the earlier frame goes first."
                                + tickRule() + faultRule()));
    }

    @Override
    public List<Handout.Item> scratch() {
        return List.of(
                new Handout.Heading("Draw the first frames, up to frame " + (framesDrawn() - 1)), strips().blank());
    }

    @Override
    public List<Ask> asks() {
        Stream<Answer> second = Stream.of(Stage.values()).map(stage -> end(stage, 1));
        Stream<Answer> later = IntStream.range(2, framesDrawn()).mapToObj(frame -> end(Stage.RENDER, frame));
        FramePace seen = FramePace.of(run).orElseThrow();
        Optional<SteadyState> steady = SteadyState.of(ring(), commands().times());
        PaceSentences why = new PaceSentences(run, new FramePace(seen.seen(), seen.phase(), steady));
        String floods =
                "It never runs steadily: frames come faster than they leave, so each waits longer than the last.";
        Unit unit = commands().unit();
        return List.of(
                new Ask(
                        "At what time does each of these stages end? The number is the frame's.",
                        Optional.of("if the frame is skipped").filter(always -> ring().dropsFrames()),
                        Stream.concat(second, later).toList()),
                new Ask(
                        "Suppose that frames go on being asked for, until it runs steadily. What is the period, the mean time between the ends of two renders? "
                                + "What is the latency, the mean time from the start of a frame's upload to the end of its render? What would the period be with one set?",
                        Optional.of("if it does not settle").filter(always -> ring().fault() == Fault.NO_BACKPRESSURE),
                        List.of(
                                new Answer(
                                        "period",
                                        unit,
                                        steady.stream()
                                                .mapToLong(SteadyState::periodNanos)
                                                .findFirst(),
                                        steady.isPresent() ? why.period() : floods),
                                new Answer(
                                        "latency",
                                        unit,
                                        steady.stream()
                                                .mapToLong(SteadyState::latencyNanos)
                                                .findFirst(),
                                        steady.isPresent() ? why.latency() : floods),
                                new Answer("one-set", unit, withOneSet().periodNanos(), whyWithOneSet()))));
    }

    @Override
    public List<Handout.Item> working() {
        return List.of(
                strips(), new Handout.Heading("Stage by stage"), commands().reasons());
    }

    private Answer end(Stage stage, int frame) {
        return commands().end(stage.lane() + "-" + frame, work -> work.stage() == stage && work.frame() == frame);
    }

    private Handout.Strips strips() {
        return commands().strips(work -> "" + work.frame());
    }

    private int framesDrawn() {
        return Math.min(FRAMES_DRAWN, ring().frames());
    }

    private String tickRule() {
        String ifBusy = ring().fault() == Fault.NO_BACKPRESSURE
                ? ""
                : "; if no set is free, it " + (ring().dropsFrames() ? "is skipped" : "waits");
        return ring().tickNanos(commands().times()).stream()
                .mapToObj(nanos -> " A frame is asked for every " + Sheet.given(nanos) + ifBusy + ".")
                .findFirst()
                .orElse("");
    }

    private String faultRule() {
        String rule =
                switch (ring().fault()) {
                    case WAIT_ON_BACK -> ": a frame's upload does not start until the frame before it has been drawn.";
                    case NO_BACKPRESSURE ->
                        ": each frame takes a new set, however many are in use, up to " + Limits.SETS + ".";
                    case DOUBLE_MAP -> ": that is why it loses frames.";
                    case NONE, SHARED_BUFFER, STALE_HIT_TEST -> ", which changes no time.";
                };
        return ring().fault() == Fault.NONE
                ? ""
                : " The loop has the fault '" + Keywords.of(ring().fault()) + "'" + rule;
    }

    private String whyWithOneSet() {
        return withOneSet().periodNanos() == commands().times().sum()
                ? "With one set nothing overlaps, so the period is the sum of the stages."
                : "With one set nothing overlaps, and a frame also waits for its tick.";
    }

    /** The same clock, with one set that frames have to share. */
    private SteadyState withOneSet() {
        return SteadyState.of(
                        ring().with(draft -> {
                            draft.sets = 1;
                            draft.intervalNanos = ring().tickNanos(commands().times());
                            draft.fault = ring().fault() == Fault.NO_BACKPRESSURE ? Fault.NONE : ring().fault();
                        }),
                        commands().times())
                .orElseThrow();
    }

    private RingSettings ring() {
        return run.ring().orElseThrow();
    }

    private StageSpans commands() {
        return new StageSpans(run, work -> work.frame() < FRAMES_DRAWN);
    }
}
