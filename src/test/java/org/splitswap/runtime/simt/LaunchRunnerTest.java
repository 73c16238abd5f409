package org.splitswap.runtime.simt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.base.Keywords;
import org.splitswap.base.PastLimitException;
import org.splitswap.base.Progress;
import org.splitswap.show.narrate.launch.ProblemText;

class LaunchRunnerTest {
    private static final int[] WARPS = {1, 4, 32};

    /** The body starts on line 3, and each ¶ starts a line. B is a barrier. */
    private static Launch launch(String body, int warp) {
        String text = """
        typedef struct { char tag; short small; int whole; } Item;
        __kernel void k(__global const int *in, __global int *out) { __local int t[64]; int id = get_global_id(0), me = get_local_id(0);
        %s
        }""".formatted(body.replace("¶", "\n").replace("B;", "barrier(CLK_LOCAL_MEM_FENCE);"));
        return TestLaunches.of(text, "k 128/64 in=128 out=128", warp);
    }

    private static LaunchResult run(Launch launch) {
        return LaunchRunner.run(launch, LaunchRunner.Groups.all(launch), LaunchObserver.NONE, Progress.NONE, 300_000);
    }

    private static String summary(LaunchResult result) {
        return result.problems().stream()
                .map(problem -> Keywords.of(problem.kind()) + " " + problem.line())
                .sorted()
                .collect(Collectors.joining(", "));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
        t[me] = id; ¶ B; ¶ out[id] = t[63 - me]; => ``
        t[me] = id; ¶ out[id] = t[63 - me]; => race 4
        t[me] = id; ¶ out[id] = t[me ^ 1]; => race 4
        t[me] = id; ¶ mem_fence(CLK_LOCAL_MEM_FENCE); ¶ out[id] = t[me ^ 32]; => race 5
        for (int i = 0; i < 2; i++) { t[me] = i; B; ¶ out[id] += t[63 - me]; } => race 4
        for (int i = 0; i < 2; i++) { t[me] = i; B; ¶ out[id] += t[63 - me]; B; } => ``
        t[me] = 0; B; ¶ if (me > 0) t[me] += t[me - 1]; => race 4
        out[0] = 7; => ``
        out[0] = me == 5; => race 3
        out[0] = 7; ¶ if (id == 0) out[1] = out[0]; => race 4
        if (id == 0) out[0] = 1; ¶ if (id < 2) out[0] = 2; => race 4
        if (id == 0) out[0] = 1; B; ¶ if (id < 2) out[0] = 2; => ``
        if (id == 0) out[0] = 1; B; ¶ if (me == 0) out[0] = 2; => race 4
        if (me == 0) out[0] = id; => race 3
        out[0]++; => race 3
        out[id] = 1; B; ¶ t[me] = out[id ^ 1]; => ``
        out[id] = 1; B; ¶ t[me] = out[id ^ 64]; => race 4
        atomic_inc(out); => ``
        atomic_inc(out); ¶ if (id == 9) out[1] = out[0]; => race 4
        if (id == 0) out[0] = 0; B; ¶ atomic_inc(out); => race 4
        if (me == 0) t[0] = 0; B; atomic_inc(t); B; out[id] = t[0]; => ``
        ((__global char *) out)[id] = id; => ``
        ((__global char *) out)[id / 2] = id; => race 3
        if (id == 0) out[0] = 1; ¶ if (id == 1) ((__global char *) out)[3] = 1; => race 4
        if (id == 0) out[0] = 0x0500; ¶ if (id == 1) ((__global char *) out)[1] = 5; => ``
        __global int2 *o = (__global int2 *) out; if (id % 2) o[id / 2].y = id; else o[id / 2].x = id; => ``
        if (id < 64) vstore2((int2) (id), 0, out + id); => race 3
        __global Item *o = (__global Item *) out; if (id == 0) o->tag = 1; if (id == 1) o->small = 2; if (id == 2) o->whole = 3; => ``
        Item same = {1, 2, 3}; *(__global Item *) out = same; => ``
        Item mine = {1, 2, id}; *(__global Item *) out = mine; => race 3
        ((__global int *) in)[id] = 1; ¶ out[id] = in[id ^ 1]; => race 4
        out[id + 1] = 1; ¶ t[me] = in[id - 1]; => out-of-bounds 3, out-of-bounds 4
        t[me + 1] = 0; => out-of-bounds 3
        int a[2][2] = {0}; a[0][id % 3] = 1; => out-of-bounds 3
        __global int *p = 0; atomic_inc(p); => out-of-bounds 3
        out[id] = vload4(id / 4, in + 1).x; => out-of-bounds 3
        int x; if (id != 6) x = 1; ¶ out[id] = x; => uninitialised 4
        int a[2]; a[0] = 1; out[id] = a[id % 2]; => uninitialised 3
        if (id < 64) t[me] = 1; B; ¶ out[id] = t[me]; => uninitialised 4
        atomic_inc(&t[me % 4]); => uninitialised 3
        t[me] += 1; => uninitialised 3
        t[0] += 1; => race 3, uninitialised 3
        Item part; part.tag = 1; part.whole = 2; if (id == 0) *(__global Item *) out = part; => uninitialised 3
        out[id] = 8 / (id - 5); ¶ out[id] %= id; => division-by-zero 3, division-by-zero 4
        out[id] = 8.0f / (id - 5) > 0; => ``
        if (me != 1) B; => barrier-divergence 3
        if (id >= 96) return; ¶ B; => barrier-divergence 4
        for (int i = 0; i < me / 32; i++) B; => barrier-divergence 3
        if (id < 64) B; => ``
        while (id == 70) {} => endless 3
        for (int s = 32; s >= 0; s /= 2) { ¶ for (int i = 0; i < 3; i++) B; } => endless 3
        while (atomic_cmpxchg(out, 0, 1) != 0) {} => endless 3
        """)
    void problemsDoNotDependOnTheWidthOfAWarp(String body, String expected) {
        for (int warp : WARPS) {
            LaunchResult result = run(launch(body, warp));
            assertThat(summary(result)).as("warps of %s", warp).isEqualTo(expected);
            assertThat(result.finished()).isEqualTo(!expected.matches("endless.*|barrier.*"));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
        t[me] = id; ¶ out[id] = t[63 - me]; => Race on t[32]: work-item 31 reads it on line 4 and work-item 32 writes it on line 3, with no barrier between. They are in different warps, which a device runs in any order. Put barrier(CLK_LOCAL_MEM_FENCE) between lines 3 and 4
        for (int i = 0; i < 2; i++) { t[me] = i; ¶ B; ¶ out[id] += t[63 - me]; } => The barrier on line 4 does not part line 5 of one round from line 3 of the next
        out[0]++; => If both update out[0], use an atomic
        if (me == 0) out[2] = id; => work-item 64 writes it on line 3 and work-item 0 writes another value to it on line 3, in another work-group
        out[id + 1] = 0; => Line 3, work-item 127: index 128 is outside 'out', which has 128 elements (0 to 127).
        uint u = id; out[id] = in[u - 1]; => an unsigned one wraps round
        out[id] = t[3]; => let a work-item set t[3]
        if (me < 32) B; => work-item 0 waits at the barrier on line 3, but work-item 32 of its group does not
        """)
    void aProblemNamesItsCellItemsLinesAndCure(String body, String expected) {
        Launch launch = launch(body, 32);
        assertThat(ProblemText.of(run(launch).problems().get(0), launch.range()))
                .contains(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
        out[id] = in[id]; => 1 32 0
        out[id] = in[0]; => 1 20 0
        int x = in[id * 8 % 128]; => 1 64 0
        int x = in[id + 1]; => 1 19 0
        out[id] += 1; => 1 32 0
        atomic_inc(out); => 1 4 0
        int4 v = vload4(id % 32, in); => 1 64 0
        Item x = ((__global const Item *) in)[me]; => 1 32 0
        if (me % 4 == 0) ¶ out[id] = 1; => 0.25 16 0
        for (int i = 0; i < me % 2 + 1; i++) ¶ t[me] = 0; => 0.75 0 1
        t[me * 2 % 64] = 0; => 1 0 2
        t[me % 2 * 32] = 0; => 1 0 2
        t[5] = 0; => 1 0 1
        ((__local char *) t)[me] = 0; => 1 0 1
        ((__local int2 *) t)[me % 32] = 0; => 1 0 2
        int x = 1 + ¶ in[id]; => 1 16 0
        """)
    void theLastLineIsCounted(String body, String expected) {
        List<LineCounts> lines = run(launch(body, 32)).lines();
        LineCounts last = lines.get(lines.size() - 1);
        assertThat(new double[] {last.activeShare(), (double) last.sectors(), last.bankWays()})
                .containsExactly(Stream.of(expected.split(" "))
                        .mapToDouble(Double::parseDouble)
                        .toArray());
    }

    @Test
    void aLaunchGoesOnAfterAFaultAndLeavesItsArgumentsAlone() {
        Launch launch = launch(
                "int a[2] = {5, 5}, x; ¶ out[id] = 1 + in[id - 200] + a[2] + x + 9 / (id - id); ¶ out[id + 128] = 0;",
                32);
        LaunchResult result = run(launch);
        assertThat(result.buffers().get("out").numbers()).hasSize(128).containsOnly(1L);
        assertThat(result.problems()).extracting(Problem::times).containsExactly(256L, 128L, 128L, 128L);
        assertThat(((LaunchArgument.Buffer) launch.arguments().get(1)).cells().numbers())
                .containsOnly(0L);
    }

    @Test
    void aBarrierInAHelperMustBeReachedByTheSameCall() {
        String text =
                "void meet() { barrier(CLK_LOCAL_MEM_FENCE); }\n__kernel void k() { if (get_local_id(0) < 4) meet(); else meet(); }";
        assertThat(summary(run(TestLaunches.of(text, "k 8/8", 4)))).isEqualTo("barrier-divergence 1");
    }

    @Test
    void itemsAreNumberedRowByRow() {
        String text =
                "__kernel void k(__global int *out) { if (get_global_id(0) == 5 && get_global_id(1) == 2) out[9] = 1; }";
        Launch launch = TestLaunches.of(text, "k 8x4/4x2 out=1", 4);
        Problem problem = run(launch).problems().get(0);
        assertThat(problem.item()).isEqualTo(21);
        assertThat(ProblemText.of(problem, launch.range())).contains("work-item (5, 2)");
        assertThat(launch.range()
                        .item(launch.range().groupOf(21), launch.range().nthOf(21)))
                .isEqualTo(21);
    }

    @Test
    void anObserverOfOneGroupHearsOfItsProblems() {
        Launch launch = launch("out[id] = 1 + 1 / me;", 32);
        List<Problem> heard = new ArrayList<>();
        LaunchResult result = LaunchRunner.run(
                launch,
                LaunchRunner.Groups.only(1),
                new LaunchObserver() {
                    @Override
                    public void problem(Problem problem) {
                        heard.add(problem);
                    }
                },
                Progress.NONE);
        assertThat(heard).isEqualTo(result.problems()).extracting(Problem::item).containsExactly(64);
        assertThat(result.buffers().get("out").numbers().subList(63, 66)).containsExactly(0L, 1L, 2L);
    }

    @Test
    void honestWorkPastTheLimitIsRefusedAndNotCalledEndless() {
        Launch longGroup = launch("for (int i = 0; i < 2000; i++) t[me] = i;", 4);
        assertThatThrownBy(() -> run(longGroup))
                .isInstanceOf(PastLimitException.class)
                .hasMessageContaining("one work-group of k");
        Launch manyGroups = TestLaunches.of("__kernel void k() { __local char t[1 << 20]; }", "k 1000000000/1", 32);
        assertThatThrownBy(() -> run(manyGroups))
                .isInstanceOf(PastLimitException.class)
                .hasMessageContaining("launch fewer work-items");
    }

    @Test
    void argumentsAreBoundByTheSignature() {
        Launch launch = TestLaunches.of("""
        typedef struct { char c; float f; } Pair;
        __kernel void k(__global float *out, __local float *t, float2 v, uchar n, Pair p) { t[1] = v.y; p.c++; *out = t[1] + n + p.c * p.f; }
        """, "k 1/1 out=1 t=2 v=1,0.5 n=258 p=3,10", 1);
        assertThat(run(launch).buffers().get("out").numbers()).containsExactly(42.5f);

        List<LaunchArgument> swapped = new ArrayList<>(launch.arguments());
        Collections.swap(swapped, 0, 1);
        assertThatThrownBy(() -> run(new Launch(launch.source(), Map.of(), "k", launch.range(), swapped)))
                .hasMessageContaining("does not give 'out' a __global float *");
    }

    @Test
    void aCudaFileIsToldAllItsWordsAtOnce() {
        String text = """
        #include <cuda_runtime.h>
        extern "C" __global__ void add(float *a) { __shared__ int t[4]; a[blockIdx.x * blockDim.x + threadIdx.x]++; __syncthreads(); }
        """;
        assertThatThrownBy(() -> TestLaunches.of(text, "add 1/1", 1))
                .hasMessageContainingAll(
                        "test.cl:2:12",
                        "__kernel for __global__",
                        "__local for __shared__",
                        "get_local_id(0) for threadIdx.x",
                        "barrier(CLK_LOCAL_MEM_FENCE) for __syncthreads");
    }
}
