package org.splitswap.run.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Span;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.profile.Profile;
import org.splitswap.runtime.device.TestDevices;
import org.splitswap.runtime.exec.LaneKind;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.show.narrate.EventType;
import org.splitswap.show.narrate.Narrator;

class IdleLanesTest {
    @Test
    void aLaneHasItsCauseBeforeItsFirstTaskAndAfterItsLast() {
        Run run = Runs.modelled("""
    pool: {size: 8M}
    scheduler: {streams: 2, workers: 1}
    tasks:
      - {name: a, device: gpu, time: 3ms, memory: 8M}
      - {name: b, device: gpu, time: 2ms, memory: 8M}
      - {name: c, device: gpu, time: 4ms, memory: 8M}
      - {name: d, device: gpu, time: 1ms, memory: 8M}""");
        assertThat(stalls(run, "stream 1"))
                .containsExactly(
                        "0 ms: Stall: stream 1 stands idle for 3 ms, because every ready task that could use it, such as b, waits for memory.");
        assertThat(stalls(run, "stream 0"))
                .containsExactly(
                        "3 ms: Stall: stream 0 stands idle for 6 ms, because its next task, d, has no memory until c ends.");
        assertThat(stalls(run, "worker 0"))
                .containsExactly(
                        "0 ms: Stall: worker 0 stands idle for 9 ms, because every ready task, such as b, can only run on a stream.");
        assertThat(new Narrator(run).stepSummary(1))
                .endsWith("worker 0 stands idle, because every ready task needs a stream.");
        assertThat(stalls(Runs.example("failures"), "stream 0"))
                .containsExactly(
                        "4 ms: Stall: stream 0 stands idle for 4 ms, because every ready task that could use it, such as greedy, waits for memory.");
    }

    @Test
    void aStallIsCutWhereItsCauseChanges() {
        Run run = Runs.modelled("""
    pool: {size: 8M}
    scheduler: {streams: 2, workers: 1}
    tasks:
      - {name: hog, device: gpu, time: 9ms, memory: 8M}
      - {name: brief, device: gpu, time: 1ms}
      - {name: gate, device: cpu, time: 4ms}
      - {name: late, device: gpu, time: 1ms, memory: 1M, after: [gate]}""");
        assertThat(stalls(run, "stream 1"))
                .containsExactly(
                        "1 ms: Stall: stream 1 stands idle for 3 ms, because no ready task is left for it.",
                        "4 ms: Stall: stream 1 stands idle for 5 ms, because its next task, late, has no memory until hog ends.");
        int event = Runs.first(run, EventType.STALL);
        assertThat(new Narrator(run).sentenceAt(event))
                .isEqualTo("Stall: stream 1 stands idle for 8 ms, at first because no ready task is left for it.");
        assertThat(new Narrator(run, true).sentenceAt(event))
                .isEqualTo("Stall: stream 1 stands idle, because no ready task is left for it.");
        assertThat(run.timeline().spanOpenedBy(event, run.trace().timeAt(event)))
                .isPresent();
    }

    @Test
    void wheneverATaskIsReadyEveryIdleLaneHasItsTrueCause() {
        Random random = new Random(5);
        for (int trial = 0; trial < 60; trial++) {
            String yaml = graph(random);
            Run run = Runs.modelled(yaml);
            for (int cursor = 0; cursor < run.trace().last(); cursor++) {
                if (run.trace().timeAt(cursor) < run.trace().timeAt(cursor + 1)) {
                    checkLanes(run, cursor, yaml);
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource(TestDevices.class)
    @Tag("slow")
    void aLanesStallsAndWorkNeverOverlap(TestDevices backend) {
        Random random = new Random(6);
        for (int trial = 0; trial < 3; trial++) {
            for (Timeline.LaneSpans lane :
                    Runs.on(backend, graph(random)).timeline().lanes()) {
                assertThat(Stream.<Span<?>>concat(lane.work().spans().stream(), lane.stalls().spans().stream())
                                .sorted(Comparator.comparingLong(Span::startNanos))
                                .flatMap(span -> Stream.of(span.startNanos(), span.endNanos())))
                        .isSorted();
                assertThat(lane.stalls().spans()).extracting(Span::startEvent).isSorted();
            }
        }
    }

    @Test
    void aGraphsBottleneckIsWhatItsLastChainWaitedFor() {
        assertThat(Profile.of(Runs.example("waiting-for-memory")).bottleneck()).isEqualTo("memory");
        assertThat(Profile.of(Runs.example("failures")).bottleneck()).isEqualTo("dependencies");
        assertThat(Profile.of(
                                Runs.modelled(
                                        "{scheduler: {streams: 1}, tasks: [{name: a, time: 2ms, device: gpu}, {name: b, time: 3ms, device: gpu}, {name: c, time: 1ms, device: gpu}, {name: d, time: 2ms, device: cpu, after: [c]}]}"))
                        .bottleneck())
                .isEqualTo("too few lanes");
    }

    private static void checkLanes(Run run, int cursor, String yaml) {
        GraphResult tasks = run.tasks().orElseThrow();
        List<Integer> ready =
                tasks.readyQueue(run.trace().stateAt(cursor).graph()).toList();
        long nanos = run.trace().timeAt(cursor) + 1;
        for (Timeline.LaneSpans lane : run.timeline().lanes()) {
            LaneKind kind = lane.name().startsWith("stream") ? LaneKind.GPU : LaneKind.CPU;
            boolean usable = ready.stream()
                    .anyMatch(task -> tasks.graph().task(task).kinds().contains(kind));
            boolean idle = lane.work().visible(nanos, nanos, 0).isEmpty();
            List<Wait.Cause> causes = lane.stalls().visible(nanos, nanos, 0).stream()
                    .map(span -> span.what().waited().cause())
                    .toList();
            String where = lane.name() + " at " + nanos + " in " + yaml;
            assertThat(causes.contains(Wait.Cause.MEMORY)).as(where).isEqualTo(idle && usable);
            assertThat(causes).as(where).hasSizeBetween(idle && !ready.isEmpty() ? 1 : 0, idle ? 1 : 0);
            assertThat(causes.contains(Wait.Cause.BUSY_LANE) && ready.isEmpty())
                    .as(where)
                    .isFalse();
        }
    }

    private static String graph(Random random) {
        return IntStream.range(0, 10)
                .mapToObj(task -> "{name: t%s, device: %s, time: %sms, memory: %s, fails: %s, retries: 1, after: [%s]}"
                        .formatted(
                                task,
                                List.of("gpu", "cpu", "any").get(random.nextInt(3)),
                                1 + random.nextInt(4),
                                List.of("R", "1M", "2M", "4M", "4M", "7M").get(random.nextInt(6)),
                                random.nextInt(9) / 7,
                                task == 0 || random.nextBoolean() ? "" : "t" + random.nextInt(task)))
                .collect(Collectors.joining(", ", "{pool: {size: 8M}, steps: [reserve R 1M], tasks: [", "]}"));
    }

    private static List<String> stalls(Run run, String lane) {
        return run.timeline().lane(lane).orElseThrow().stalls().spans().stream()
                .map(span -> Times.format(span.startNanos()) + ": " + new Narrator(run).stallSentence(span))
                .toList();
    }
}
