package org.splitswap.runtime.simt;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes kernels that do nothing which OpenCL leaves open, so every device must give the same bytes. Work-items part ways
 * in branches and loops, over whole numbers, floats, vectors and a struct; between those they swap values through local
 * memory and update counters with atomics.
 */
final class SoundKernels {
    private final Random random;
    private int counters;

    private SoundKernels(long seed) {
        random = new Random(seed);
    }

    static Launch launch(long seed) {
        SoundKernels writer = new SoundKernels(seed);
        return TestLaunches.of(
                writer.kernel(),
                "k " + writer.pick("48/24", "6x8/6x4", "12x4/6x4") + " in=48 out=48 reals=48 bins=12",
                1 << (seed % 7));
    }

    private String kernel() {
        return """
        #pragma OPENCL FP_CONTRACT OFF
        typedef struct { uchar tag; uint whole; float real; } Item;
        Item stir(Item item, uint *more) { if (item.tag & 1) return item; *more ^= item.whole; item.real /= 4; item.tag += *more; return item; }
        __kernel void k(__global const uint *in, __global uint4 *out, __global float4 *reals, __global uint *bins) {
        __local uint tile[24];
        uint me = get_local_id(1) * get_local_size(0) + get_local_id(0), id = get_global_id(1) * get_global_size(0) + get_global_id(0);
        uint a = in[id] * 2654435761u, b = id, c = get_group_id(0) - get_num_groups(1), sum = 0, own[4] = {a, 3};
        uint4 v = (uint4) (a, b, c, me);
        float4 f = (float4) (in[id] * 0.3f, id, -1.5f, 0.1f);
        Item item = {a >> 9, ~a, f.x};
        %s
        out[id] = v + (uint4) (sum, a ^ b ^ c, item.whole + item.tag, own[sum & 3]);
        reals[id] = f + item.real;
        }
        """.formatted(IntStream.range(0, 3)
                .mapToObj(i -> statements(4, 2, false) + together())
                .collect(Collectors.joining()));
    }

    /** Each counter has one operation, whose order does not matter. */
    private String together() {
        int counter = random.nextInt(3);
        String swap =
                "tile[(me * %s + %s) %% 24] = %s;\nbarrier(CLK_LOCAL_MEM_FENCE);\nsum += tile[%s %% 24];\nbarrier(CLK_LOCAL_MEM_FENCE);\n"
                        .formatted(pick("1", "5", "23"), random.nextInt(24), whole(2), whole(1));
        return (random.nextBoolean()
                        ? swap
                        : "for (uint turn = 0; turn <= in[get_group_id(0)] % 3; turn++) {\n" + swap + "}\n")
                + "atomic_%s(&bins[%s + %s %% 4], %s);\n"
                        .formatted(List.of("add", "xor", "max").get(counter), 4 * counter, whole(1), whole(1));
    }

    private String statements(int count, int depth, boolean inLoop) {
        return IntStream.range(0, count)
                .mapToObj(i -> statement(depth, inLoop) + "\nsum = sum * 31 + " + whole(1) + ";\n")
                .collect(Collectors.joining());
    }

    private String statement(int depth, boolean inLoop) {
        return switch (random.nextInt(depth == 0 ? 7 : 11)) {
            case 0, 1 ->
                pick("a", "b", "c", "v.y", "own[b & 3]", "item.whole") + pick(" = ", " += ", " ^= ", " *= ") + whole(3)
                        + ";";
            case 2 -> pick("f.x", "f.s1", "f.w", "item.real") + " = clamp(" + real(3) + ", -999.0f, 999.0f);";
            case 3 ->
                pick(
                                "v = v.wxzy * %s + v;",
                                "v.hi ^= v.xy >> (%s & 31);",
                                "v = select(v, v.yxwz, v > %s);",
                                "v.odd += as_uint2(v.lo < %s);")
                        .formatted(whole(1));
            case 4 ->
                pick(
                                "f = fmin(f.wzyx * 0.5f, %s);",
                                "f.lo = clamp(f.hi - %s, -999.0f, 999.0f);", "f = select(f, -f.yzwx, f < %s);")
                        .formatted(real(1));
            case 5 -> "item = stir(item, &own[a & 3]);";
            case 6 -> "if (%s %% 4 == 1) %s;".formatted(whole(1), inLoop ? pick("break", "continue") : "sum--");
            case 7, 8 ->
                "if (%s & 1) {\n%s} else {\n%s}"
                        .formatted(whole(2), statements(2, depth - 1, inLoop), statements(1, depth - 1, inLoop));
            case 9 ->
                "for (int i%1$s = %2$s & 3; i%1$s < 4; i%1$s++) {\n%3$s}"
                        .formatted(counters++, whole(1), statements(2, depth - 1, true));
            default ->
                "switch (%s & 3) {\ncase 1: %sdefault: %sbreak;\ncase 2: %s}"
                        .formatted(
                                whole(1),
                                statements(1, depth - 1, inLoop),
                                statements(1, depth - 1, inLoop),
                                statements(1, depth - 1, inLoop));
        };
    }

    /** A uint, which may wrap round. What is done with signed numbers cannot overflow. */
    private String whole(int depth) {
        if (depth == 0) {
            return pick(
                    "a",
                    "b",
                    "c",
                    "id",
                    "me",
                    "v.x",
                    "v.w",
                    "own[c & 3]",
                    "item.whole",
                    "7u",
                    "0x80000000u",
                    "in[b % 48]");
        }
        String form = pick(
                "%s + %s",
                "%s - %s",
                "%s * %s",
                "%s ^ %s",
                "%s | %s",
                "%s << %s",
                "%s >> %s",
                "(int) %s >> %s",
                "%s / (%s | 1)",
                "%s %% (%s | 1)",
                "(int) %s / (int) (%s %% 99 + 1)",
                "(int) %s %% (int) (%s %% 99 + 1)",
                "(char) %s * (ushort) %s",
                "(ulong) %s * %s >> 20",
                "(int) %s < (int) %s",
                "%s > a && %s & 1",
                "%s & 2 ? %s : c",
                "min(%s, %s)",
                "max((int) %s, (int) %s)",
                "rotate(%s, %s)",
                "mul_hi(%s, %s)",
                "add_sat(%s, %s)",
                "hadd((int) %s, (int) %s)",
                "abs_diff(%s, %s)",
                "popcount(%s) + clz(%s)",
                "convert_char_sat((int) %s >> 22) + %s",
                "convert_int_sat_rte(%3$s)",
                "%3$s < f.y",
                "(int) clamp(%3$s, -999.0f, 999.0f)");
        return "(uint) (" + form.formatted(whole(depth - 1), whole(random.nextInt(depth)), real(depth - 1)) + ")";
    }

    /** Finite, and made only with what OpenCL rounds exactly. */
    private String real(int depth) {
        if (depth == 0) {
            return pick("f.x", "f.y", "f.z", "item.real", "0.1f", "(float) me", "((int) a * 1e-7f)");
        }
        String form = pick(
                "%s + %s",
                "%s - %s",
                "%s * %s",
                "fma(%s, %s, 0.3f)",
                "fmax(%s, %s)",
                "floor(%s) - ceil(%s)",
                "round(%s) + rint(%s)",
                "fabs(%s) - trunc(%s)",
                "%s < 3 ? %s : 2");
        return "(" + form.formatted(real(depth - 1), real(random.nextInt(depth))) + ")";
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
