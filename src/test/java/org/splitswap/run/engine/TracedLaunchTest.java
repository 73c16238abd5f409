package org.splitswap.run.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.base.Progress;
import org.splitswap.base.trace.Entry;
import org.splitswap.course.question.EventAnchor;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.launch.LaunchSpec;
import org.splitswap.runtime.lang.debug.Waiting;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.simt.LaunchResult;
import org.splitswap.runtime.simt.LaunchRunner;
import org.splitswap.runtime.simt.trace.GroupState;
import org.splitswap.runtime.simt.trace.GroupTracer;
import org.splitswap.runtime.simt.trace.Region;
import org.splitswap.runtime.simt.trace.WarpEvent;
import org.splitswap.runtime.simt.trace.WarpState;
import org.splitswap.runtime.simt.trace.WorkGroup;
import org.splitswap.show.narrate.EventType;
import org.splitswap.show.narrate.Narrator;
import org.splitswap.show.narrate.Summary;

class TracedLaunchTest {
    /** A kernel with the buffer {@code out} and the variable {@code i}, whose body starts on line 2. */
    private static Run launch(String keys, String body) {
        return Runs.modelled(
                "launch: {%s, args: {out: {count: 16}}, source: \"__kernel void k(__global int *out) { int i = get_global_id(0);\\n%s }\"}"
                        .formatted(keys, body.replace("\n", "\\n")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        local: 4           | out[i] = i;              | 0 | 0
        local: 4           | out[i] = 1 / (i - 9);    | 2 | 1
        local: 4           | out[i % 12] = i;         | 3 | 1
        local: 4, group: 0 | out[i] = 1 / (i - 9);    | 0 | 0
        local: 4, item: 6  | out[i] = 1 / (i - 9);    | 1 | 0
        """)
    void theTracedGroupIsTheChosenOneOrElseTheFirstThatShowsAProblem(
            String keys, String body, int group, int problems) {
        Run run = launch("global: 16, warp: 4, " + keys, body);

        assertThat(run.launch().orElseThrow().group().index()).isEqualTo(group);
        assertThat(Runs.events(run, WarpEvent.Found.class)).hasSize(problems);
        assertThat(Runs.events(run, WarpEvent.Assign.class)
                        .get(0)
                        .variables()
                        .get(0)
                        .values()
                        .get(0))
                .isEqualTo("" + 4 * group);
    }

    @Test
    void aGroupWithoutAProblemPointsToOneThatHasIt() {
        Run run = launch("global: 16, local: 4, group: 0", "out[i % 12] = i;");

        assertThat(new Narrator(run).sentenceAt(run.trace().last())).contains("work-group 3 has one (race, line 2)");
        assertThat(Summary.lines(run)).anyMatch(line -> line.endsWith("To step to it, choose work-group 3."));
    }

    @Test
    void aLaterGroupStartsWithWhatTheEarlierOnesWrote() {
        Run run = launch("global: 8, local: 4, warp: 4, group: 1", "atomic_inc(out);");

        assertThat(Runs.sentence(run, EventType.ACCESS)).contains("out[0] goes from 4 to 8");
    }

    @Test
    void aGroupThatTheLaunchNeverReachesIsTracedByItself() {
        Run run = launch("global: 8, local: 4, group: 1", "if (i != 1) barrier(CLK_LOCAL_MEM_FENCE);");

        assertThat(run.notes()).singleElement().asString().contains("stopped before it came to work-group 1");
        assertThat(run.end().group().orElseThrow().warps())
                .allMatch(warp -> warp.status() == WarpState.Status.FINISHED);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "divergent-branch",
                "strided-read",
                "bank-conflict",
                "lost-update",
                "atomic-update",
                "missing-barrier",
                "reduction"
            })
    void theStepsOfAnOnlyGroupAddUpToTheLaunchsCountsAndBuffers(String example) {
        Run run = Runs.example(example);
        LaunchResult result = run.launch().orElseThrow().result();
        List<Region> regions = run.end().group().orElseThrow().regions();
        Map<Integer, Long> sectors = new HashMap<>();
        Map<Integer, Integer> ways = new HashMap<>();
        for (Entry entry : Runs.entries(run)) {
            if (entry.event() instanceof WarpEvent.Access access) {
                int line = entry.line().orElseThrow();
                if (regions.get(access.region()).space() == Space.GLOBAL) {
                    sectors.merge(line, (long) access.coverage().sectors().size(), Long::sum);
                } else {
                    ways.merge(line, access.coverage().bankWays(), Math::max);
                }
            }
        }

        assertThat(result.lines())
                .allSatisfy(line -> assertThat(List.of(line.sectors(), line.bankWays()))
                        .isEqualTo(List.of(sectors.getOrDefault(line.line(), 0L), ways.getOrDefault(line.line(), 0))));
        assertThat(regions)
                .filteredOn(region ->
                        region.space() == Space.GLOBAL && region.cellType().equals("int"))
                .isNotEmpty()
                .allSatisfy(region -> assertThat(region.cells().values())
                        .isNotEmpty()
                        .allSatisfy(cell -> assertThat(result.buffers()
                                        .get(region.name())
                                        .numbers()
                                        .get(cell.index()))
                                .hasToString(cell.value())));
    }

    @Test
    void steppingBackGivesTheStatesOfSteppingForwardsAndEachLaneIsActiveOrWaitsForOneReason() {
        Run run = launch("global: 14, warp: 4", """
        int sum = 0;
        for (int round = 0; round < 9; round++) {
            for (int k = 0; k < i; k++) {
                if (k % 3 == round % 3) continue;
                switch (k % 4) { case 0: sum++; break; case 1: sum += 2; default: sum += k; }
                if (sum % 7 == 0) break;
            }
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        if (i % 5 == 0) return;
        out[i] = sum;""");
        List<GroupState> forwards = new ArrayList<>();
        run.trace()
                .replay()
                .forEach(replayed -> forwards.add(replayed.after().group().orElseThrow()));

        assertThat(forwards).hasSizeGreaterThan(2_000);
        for (int cursor = run.trace().last(); cursor >= 0; cursor--) {
            List<WarpState> warps =
                    run.trace().stateAt(cursor).group().orElseThrow().warps();
            assertThat(warps).isEqualTo(forwards.get(cursor).warps());
            for (WarpState warp : warps) {
                long[] sets = LongStream.concat(
                                LongStream.of(warp.active()),
                                warp.waiting().stream().mapToLong(Waiting::lanes))
                        .toArray();
                if (warp.statement().isPresent()) {
                    assertThat(List.of(
                                    LongStream.of(sets).sum(),
                                    LongStream.of(sets).reduce(0, (a, b) -> a | b)))
                            .containsOnly(0b1111L);
                }
            }
        }
        Narrator narrator = new Narrator(run);
        assertThat(IntStream.rangeClosed(0, run.steps()).mapToObj(narrator::stepSummary))
                .allSatisfy(caption -> assertThat(caption).endsWith(".").hasSizeBetween(15, 330));
    }

    @Test
    void aFullTraceCutsEveryWarpAndStillFindsTheirProblems() {
        LaunchSpec spec = launch("global: 16, warp: 4", "for (int k = 0; k < 500; k++) out[i] += k;\nout[i + 1] = 0;")
                .scenario()
                .launch()
                .orElseThrow();
        GroupTracer tracer = new GroupTracer(new WorkGroup(spec.range(), 0), OptionalInt.of(2), 100_000);
        LaunchResult result = LaunchRunner.run(spec.toLaunch(), LaunchRunner.Groups.only(0), tracer, Progress.NONE);
        List<WarpEvent> events = tracer.entries(result).stream()
                .map(entry -> (WarpEvent) entry.event())
                .toList();
        Map<Integer, Long> perWarp =
                events.stream().collect(Collectors.groupingBy(WarpEvent::warp, Collectors.counting()));

        assertThat(events)
                .hasSizeLessThan(1_500)
                .filteredOn(WarpEvent.Cut.class::isInstance)
                .hasSize(4);
        assertThat(perWarp.get(2)).isGreaterThan(3 * perWarp.get(1));
        assertThat(events)
                .filteredOn(WarpEvent.Found.class::isInstance)
                .hasSameSizeAs(result.problems())
                .hasSizeGreaterThanOrEqualTo(2);
        assertThat(result).isEqualTo(LaunchRunner.run(spec.toLaunch()));
    }

    @Test
    void aLessonFindsAnEventByItsLineWarpMemoryOrKind() {
        Run run = Runs.example("missing-barrier");

        assertThat(Stream.of(
                                "statement of warp 1",
                                "last statement of line 6",
                                "second access of near",
                                "problem of race")
                        .map(anchor ->
                                run.trace().stepAt(EventAnchor.parse(anchor).cursorIn(run))))
                .containsExactly(6, 8, 5, 8);
    }
}
