package org.splitswap.course.homework.problem;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.base.Keywords;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.pipeline.StageTimes;
import org.splitswap.show.figure.paper.Handout;

/** One frame in chunks as a problem: what overlaps, and how much do the order of issue and a second copy engine matter? */
record StreamSheet(Run run, StageSpans inOtherOrder, StageSpans withOtherEngines) implements Sheet {
    private static final int MOST_CHUNKS = 8;

    static StreamSheet of(Scenario scenario, Solver solver) {
        Scenario otherOrder = scenario.withRing(
                ring -> ring.program = Optional.of(order(scenario).other().program()));
        Scenario otherEngines = scenario.withRing(ring -> ring.copyEngines = ring.copyEngines == 1 ? 2 : 1);
        return new StreamSheet(
                solver.run(scenario), firstFrame(solver.run(otherOrder)), firstFrame(solver.run(otherEngines)));
    }

    static void requireStatable(Scenario scenario) {
        RingSettings ring = scenario.ring().orElseThrow();
        Sheet.requireAtMost(MOST_CHUNKS, ring.chunks(), "chunk", scenario);
        if (ring.chunks() == 1
                || !ring.readback()
                || ring.display().isPresent()
                || ring.intervalNanos().isPresent()) {
            throw Sheet.refusal(
                    scenario,
                    "a 'streams' worksheet needs at least two 'chunks', and no 'display', 'interval' or 'readback: false'");
        }
    }

    /** How the chunks are issued, and what the device does with them. */
    static List<String> rules(Scenario scenario) {
        return List.of(
                "Each chunk has a stream of its own, in which it is uploaded, computed and read back, in that order. The host issues all the commands at once, %s."
                        .formatted(order(scenario).words()),
                "The device has one compute engine, and %s. An engine carries out one command at a time, strictly in the order of issue: it stands idle while its next command waits for its stream. The host renders the frame when every chunk is back."
                        .formatted(engines(scenario.ring().orElseThrow().copyEngines())));
    }

    @Override
    public List<Handout.Item> statement() {
        int chunks = ring().chunks();
        List<Handout.Item> items = new ArrayList<>(List.of(
                new Handout.Words(
                        "One frame is sent to a device in %s equal chunks, counted from 0, with these modelled times. It starts at time 0."
                                .formatted(chunks)),
                commands()
                        .table(
                                stage -> stage.lane() + (stage == Stage.RENDER ? " of the frame" : " of one chunk"),
                                stage -> commands().times().nanos(stage) / (stage == Stage.RENDER ? 1 : chunks))));
        rules(run.scenario()).forEach(rule -> items.add(new Handout.Words(rule)));
        return List.copyOf(items);
    }

    @Override
    public List<Handout.Item> scratch() {
        return List.of(new Handout.Heading("Draw the frame"), strips(commands()).blank());
    }

    @Override
    public List<Ask> asks() {
        int last = ring().chunks() - 1;
        StageTimes times = commands().times();
        Unit unit = commands().unit();
        return List.of(
                new Ask(
                        "At what time does each of these commands end? The number is the chunk's.",
                        List.of(
                                end(Stage.READBACK, 0),
                                end(Stage.UPLOAD, last),
                                end(Stage.COMPUTE, last),
                                end(Stage.READBACK, last),
                                commands().end("render", work -> work.stage() == Stage.RENDER))),
                new Ask(
                        "When would the render end after each of these changes, made one at a time? The frame is sent in one piece. The host issues the commands %s. The device has %s."
                                .formatted(order(run.scenario()).other().words(), engines(otherEngines())),
                        List.of(
                                new Answer(
                                        "one-piece",
                                        unit,
                                        times.sum(),
                                        Stream.of(Stage.values())
                                                .map(stage -> unit.text(times.nanos(stage)))
                                                .collect(Collectors.joining(
                                                        " + ",
                                                        "Nothing overlaps, so it is the whole stages in a row: ",
                                                        "."))),
                                total(Keywords.of(order(run.scenario()).other()), inOtherOrder()),
                                total(otherEngines() == 1 ? "one-engine" : "two-engines", withOtherEngines()))));
    }

    @Override
    public List<Handout.Item> working() {
        return List.of(
                strips(commands()),
                new Handout.Heading("Command by command"),
                commands().reasons(),
                new Handout.Heading(
                        "Issued " + Keywords.of(order(run.scenario()).other()).replace('-', ' ')),
                strips(inOtherOrder()),
                new Handout.Heading(otherEngines() == 1 ? "With one copy engine" : "With two copy engines"),
                strips(withOtherEngines()));
    }

    private Answer end(Stage stage, int chunk) {
        return commands()
                .end(
                        stage.lane() + "-" + chunk,
                        work -> work.stage() == stage && work.part().index() == chunk);
    }

    private static Answer total(String name, StageSpans changed) {
        return new Answer(name, changed.unit(), changed.endNanos(), whyThatLong(changed));
    }

    /** Why the first frame ends when it does. */
    static String whyThatLong(StageSpans frame) {
        Unit unit = frame.unit();
        RingSettings ring = frame.run().ring().orElseThrow();
        long render = frame.times().render();
        long upload = frame.times().upload() / ring.chunks();
        long compute = frame.times().compute() / ring.chunks();
        long readback = frame.times().readback() / ring.chunks();
        String chunks;
        if (ring.copyEngines() == 2) {
            chunks =
                    "Each stage has an engine of its own, so the first chunk is back at %s, and another follows every %s, the longest of the three."
                            .formatted(
                                    unit.text(upload + compute + readback),
                                    unit.text(Math.max(upload, Math.max(compute, readback))));
        } else if (order(frame.run().scenario()) == IssueOrder.CHUNK_BY_CHUNK) {
            chunks =
                    "Each upload stands behind the readback of the chunk before it, which waits for its compute, so nothing overlaps.";
        } else {
            chunks = "The computes overlap the copies, but no readback starts before the last upload has ended.";
        }
        return "%s The last chunk is back at %s, and the render takes %s."
                .formatted(chunks, unit.text(frame.endNanos() - render), unit.text(render));
    }

    static StageSpans firstFrame(Run run) {
        return new StageSpans(run, work -> work.frame() == 0);
    }

    private int otherEngines() {
        return withOtherEngines.run().ring().orElseThrow().copyEngines();
    }

    private static String engines(int count) {
        return count == 1
                ? "one copy engine, which uploads and readbacks share"
                : "two copy engines, one for uploads and one for readbacks";
    }

    private static IssueOrder order(Scenario scenario) {
        return IssueOrder.of(scenario).orElseThrow();
    }

    private static Handout.Strips strips(StageSpans commands) {
        return commands.strips(work ->
                work.stage() == Stage.RENDER ? "frame" : "" + work.part().index());
    }

    private RingSettings ring() {
        return run.ring().orElseThrow();
    }

    private StageSpans commands() {
        return firstFrame(run);
    }
}
