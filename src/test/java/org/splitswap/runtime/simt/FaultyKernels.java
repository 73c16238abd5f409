package org.splitswap.runtime.simt;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes kernels whose sections touch shared memory at random, with or without guards and barriers. Each section has
 * memory of its own, so one run gives a verdict for each. Nothing that is read decides an index, a branch or a value that
 * is shared, so the problems are the same in any order of work-items.
 */
final class FaultyKernels {
    private static final int SECTIONS = 8;
    private static final int LINES_PER_SECTION = 12;
    private static final String BARRIER = "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);";

    private final Random random;

    private FaultyKernels(long seed) {
        random = new Random(seed);
    }

    static Launch launch(long seed) {
        FaultyKernels writer = new FaultyKernels(seed);
        String text = "__kernel void k(%s__global int *out) { %sint id = get_global_id(0), me = get_local_id(0);\n%s}\n"
                .formatted(
                        each(n -> "__global int *g" + n + ", "),
                        each(n -> "__local int t" + n + "[8]; "),
                        each(writer::section));
        return TestLaunches.of(text, "k 16/8 " + each(n -> "g" + n + "=16 ") + "out=" + 16 * SECTIONS, 1 << (seed % 4));
    }

    static int sectionOf(int line) {
        return (line - 2) / LINES_PER_SECTION;
    }

    private static String each(IntFunction<String> section) {
        return IntStream.range(0, SECTIONS).mapToObj(section).collect(Collectors.joining());
    }

    private String section(int number) {
        List<String> lines = new ArrayList<>(List.of("{ int sum = 0;"));
        if (number == SECTIONS - 1) {
            // The interpreter stops at a divergent barrier, so all else is over by then.
            lines.add(BARRIER);
            lines.add(pick("", "if (id < 8) ", "if (id < 12) ", "if (id != 11) ", "for (int i = 0; i < id / 12; i++) ")
                    + BARRIER);
        } else if (random.nextInt(5) == 0) {
            unsetReads("t" + number, lines);
        } else {
            accesses(random.nextBoolean() ? "t" + number : "g" + number, lines);
        }
        lines.add("out[%s + id] = sum; }".formatted(16 * number));
        return String.join("\n", lines) + "\n".repeat(LINES_PER_SECTION - lines.size() + 1);
    }

    /** What is read goes on to global memory, since only there does Oclgrind tell. */
    private void unsetReads(String local, List<String> lines) {
        String guard = pick("", "", "if (me % 2) ", "if (me < 4) ", "if (me != 3) ");
        switch (random.nextInt(3)) {
            case 0 -> lines.addAll(List.of("int x;", guard + "x = id;", guard() + "sum = x;"));
            case 1 ->
                lines.addAll(List.of(
                        "int own[2];",
                        guard + "own[me / 4] = id;",
                        guard() + "sum = own[%s];".formatted(pick("me / 4", "0"))));
            default ->
                lines.addAll(List.of(
                        guard + local + "[me] = id;",
                        BARRIER,
                        guard() + "sum = %s[%s];".formatted(local, pick("me", "me ^ 1", "1"))));
        }
    }

    private void accesses(String array, List<String> lines) {
        boolean local = array.startsWith("t");
        if (local) {
            lines.add(array + "[me] = 0; " + BARRIER);
        }
        // Oclgrind keeps one write of each work-item to a cell, so it misses some races where values of both sorts mix.
        String write = pick("%s = id;", "%s = 7;");
        lines.add(pick("{", "{", "for (int round = 0; round < 2; round++) {"));
        for (int left = 2 + random.nextInt(2); left > 0; left--) {
            String cell = array + "[" + index(local) + "]";
            lines.add(guard()
                    + pick("sum += %s;", "sum += %s;", write, write, "atomic_add(&%s, 1);")
                            .formatted(cell));
            lines.add(pick("", BARRIER));
        }
        lines.add("}");
    }

    private String guard() {
        return pick("", "", "", "if (me == 1) ", "if (id == 9) ", "if (me < 4) ", "if (me % 2) ");
    }

    private String index(boolean local) {
        String own = local ? "me" : "id";
        return pick(
                own,
                own,
                own,
                own + " ^ 1",
                own + " ^ 7",
                own + " / 2",
                "1",
                local ? "me" : "id ^ 8",
                random.nextInt(3) == 0 ? own + " + 1" : own);
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
