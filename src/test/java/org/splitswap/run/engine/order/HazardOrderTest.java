package org.splitswap.run.engine.order;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.splitswap.base.Keywords;
import org.splitswap.base.trace.Entry;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.engine.order.AllOrders.Finding;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.yaml.ScenarioWriter;
import org.splitswap.runtime.device.TestDevices;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.runtime.pipeline.LoopSource;

/** The hazard checker, as a black box, against a search of every order. {@code -Dfuzz.rounds} runs it for longer. */
class HazardOrderTest {
    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 500);

    @Test
    void aFewLoopsHaveTheHazardsThatBruteForceFinds() {
        IntStream.range(0, 60).forEach(seed -> check(TestDevices.MODEL, seed));
    }

    @Test
    @Tag("slow")
    void manyLoopsHaveTheHazardsThatBruteForceFinds() {
        IntStream.range(60, ROUNDS).forEach(seed -> check(TestDevices.MODEL, seed));
    }

    @Test
    @Tag("slow")
    void theyHaveTheSameOnOpenCl() {
        TestDevices.OPENCL.backend(); // skips the test where there is none
        IntStream.range(0, ROUNDS / 10).forEach(seed -> check(TestDevices.OPENCL, seed));
    }

    @Test
    void theLoopsHaveEveryKindOfHazardAndOftenNone() {
        List<Set<Finding>> found = IntStream.range(0, 60)
                .mapToObj(seed -> new AllOrders(RandomLoops.next(random(seed))).hazards())
                .toList();

        assertThat(found.stream().flatMap(Set::stream).map(Finding::kind))
                .containsOnly("race", "unwritten", "wrong-frame", "use-after-release");
        assertThat(found.stream().filter(Set::isEmpty)).hasSizeBetween(6, 40);
    }

    /** A loop that fails is made as small as it can be first. */
    private static void check(TestDevices device, int seed) {
        Random random = random(seed);
        StraightLoop loop = RandomLoops.next(random);
        String model = ", copy-engines: %s, stage-times: {upload: %sms, compute: %sms, readback: %sms, render: %sms}"
                .formatted(
                        1 + random.nextInt(2),
                        random.nextInt(6),
                        random.nextInt(6),
                        random.nextInt(6),
                        random.nextInt(6));
        String yaml = "pipeline: {kernel: grid, points: 960, frames: %s%s}"
                .formatted(StraightLoop.FRAMES, device == TestDevices.MODEL ? model : "");
        Predicate<StraightLoop> fails =
                tried -> org.assertj.core.api.Assertions.catchThrowable(() -> check(device, yaml, tried)) != null;
        if (fails.test(loop)) {
            for (Optional<StraightLoop> next = Optional.of(loop);
                    next.isPresent();
                    next = loop.smaller().filter(fails).findFirst()) {
                loop = next.get();
            }
            StraightLoop smallest = loop;
            org.assertj.core.api.Assertions.assertThatCode(() -> check(device, yaml, smallest))
                    .as("seed %s, %s%n%s", seed, yaml, smallest.text())
                    .doesNotThrowAnyException();
            throw new AssertionError(
                    "seed %s failed only some of the time: %s%n%s".formatted(seed, yaml, smallest.text()));
        }
    }

    private static void check(TestDevices device, String yaml, StraightLoop loop) {
        AllOrders orders = new AllOrders(loop);
        Run run = Runs.on(
                device,
                ScenarioWriter.write(Runs.scenario(yaml)
                        .withRing(ring -> ring.program = Optional.of(new LoopSource.Inline(loop.text())))));
        Set<Finding> expected = orders.hazards();

        assertThat(Runs.events(run, Hazard.class))
                .map(hazard -> new Finding(Keywords.of(hazard.kind()), hazard.buffer(), hazard.frame(), hazard.lines()))
                .containsExactlyInAnyOrderElementsOf(expected);
        assertObeyed(run, loop, orders);
        if (expected.isEmpty()) {
            assertThat(Runs.events(run, FrameEvent.TornFrame.class)).isEmpty();
            assertThat(run.map().orElseThrow().wrongLabels()).isZero();
        }
    }

    /** Every command ran once, and none started before the end of one that is always before it. */
    private static void assertObeyed(Run run, StraightLoop loop, AllOrders orders) {
        Map<Integer, Long> starts = timesByLine(run, TaskEvent.Start.class);
        Map<Integer, Long> ends = timesByLine(run, TaskEvent.Finish.class);
        List<Integer> commands = IntStream.range(0, loop.statements().size())
                .filter(index -> loop.statements().get(index).isCommand())
                .boxed()
                .toList();

        assertThat(List.of(starts.keySet(), ends.keySet()))
                .containsOnly(commands.stream().map(StraightLoop::line).collect(Collectors.toSet()));
        for (int first : commands) {
            for (int second : commands) {
                if (orders.isAlwaysBefore(first, second)) {
                    assertThat(ends.get(StraightLoop.line(first)))
                            .as(
                                    "line %s ends before line %s starts",
                                    StraightLoop.line(first), StraightLoop.line(second))
                            .isLessThanOrEqualTo(starts.get(StraightLoop.line(second)));
                }
            }
        }
    }

    private static Map<Integer, Long> timesByLine(Run run, Class<? extends TaskEvent> type) {
        return Runs.entries(run).stream()
                .filter(entry -> type.isInstance(entry.event()))
                .collect(Collectors.toMap(entry -> entry.line().orElseThrow(), Entry::timeNanos));
    }

    /** The first numbers from neighbouring seeds are alike, unless the seeds are stirred. */
    private static Random random(int seed) {
        return new Random(new SplittableRandom(seed).nextLong());
    }
}
