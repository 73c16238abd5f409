package org.splitswap.course.exercise;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.runtime.simt.trace.WarpEvent;

/** Each bundled kernel exercise, with the mistakes that students make, and with right answers that are not its own. */
@Tag("slow")
class KernelExercisesTest {
    private static final String BARRIER = "barrier(CLK_LOCAL_MEM_FENCE);";

    /** The solution with some text replaced, in pairs of old and new, must pass. */
    private static void right(String exercise, String... changes) {
        Answers.assertPasses(exercise, Answers.solution(exercise, changes));
    }

    private static Verdict.Failure wrong(String exercise, String seen, String... changes) {
        return Answers.assertFails(exercise, Answers.solution(exercise, changes), seen);
    }

    private static Verdict.Failure starter(String exercise, String seen) {
        return Answers.assertFails(
                exercise, Exercises.bundled(exercise).starter().text(), seen);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"guard", "distance-test", "nearest-centre", "divergence", "struct-of-arrays", "point-in-polygon"
            })
    void aGuardMustBeThereAndExact(String name) {
        wrong(name, "out of bounds", "i >= count", "0");
        wrong(name, "out of bounds", "i >= count", "i > count");
        wrong(name, "never written", "i >= count", "i >= count - 1");
        wrong(name, "never written", "get_global_id(0)", "get_local_id(0)");
        right(name, "get_global_id(0)", "get_group_id(0) * get_local_size(0) + get_local_id(0)");
        right(name, "int i =", "size_t i =", "int count", "const unsigned int count");
    }

    @Test
    void aLabelForEachPoint() {
        starter("label-points", "never written");
        wrong("label-points", "never written", "get_global_id", "get_local_id");
        wrong("label-points", "leaves", "p.x >= 0", "p.x > 0");
        wrong("label-points", "leaves", "p.y >= 0", "p.y > 0");
        wrong("label-points", "leaves", "east + 2 * north", "2 * east + north");
        wrong("label-points", "leaves", "float2 p = points[i]", "int2 p = convert_int2(points[i])");
        wrong("label-points", "leaves", "labels[i] =", "labels[i] +=");
        right(
                "label-points",
                "labels[i] = east + 2 * north;",
                "if (north) labels[i] = east ? 3 : 2; else labels[i] = east;");
    }

    @Test
    void theGuardComesBeforeTheRead() {
        wrong("guard", "out of bounds of points", "if (i >= count)", "float2 p = points[i]; if (i >= count)");
        wrong("guard", "out of bounds", "i >= count", "i >= get_global_size(0)");
        wrong("guard", "out of bounds", "i >= count", "i >= 13");
        right("guard", "__global int *labels", "__global uint *out", "labels[i]", "out[i]");
        right("guard", "if (i >= count) {\n        return;\n    }", "if (i < count)");
        right("guard", "if (i >= count) {\n        return;\n    }", "for (; i < count; i += get_global_size(0))");
    }

    @Test
    void aDistanceTest() {
        String test = "dx * dx + dy * dy <= radius * radius";
        wrong("distance-test", "leaves 0", "<= radius", "< radius");
        wrong("distance-test", "leaves", "radius * radius", "radius");
        wrong("distance-test", "leaves", test, "fabs(dx) + fabs(dy) <= radius");
        wrong("distance-test", "leaves", "float dx", "int dx", "float dy", "int dy");
        wrong("distance-test", "never written", "labels[i] = " + test, "if (" + test + ") labels[i] = 1");
        for (String same : List.of(
                "distance(points[i], centre) <= radius",
                "length(points[i] - centre) <= radius",
                "hypot(dx, dy) <= radius",
                "sqrt(pow(dx, 2) + pow(dy, 2)) > radius ? 0 : 1")) {
            right("distance-test", test, same);
        }
    }

    @Test
    void aPicture() {
        wrong("picture", "out of bounds", "height - 1 - y", "height - y");
        wrong("picture", "leaves", "height - 1 - y", "y");
        wrong("picture", "out of bounds", "x >= width || y >= height", "x >= width && y >= height");
        wrong(
                "picture",
                "a race",
                "x >= width || y >= height",
                "y * width + x >= width * height",
                "cells[row * width + x]",
                "cells[(row * width + x) % (width * height)]");
        wrong("picture", "out of bounds", "* width + x", "* height + x");
        wrong("picture", "out of bounds", "* width + x", "* get_global_size(0) + x");
        wrong("picture", "leaves", "row * width + x", "width * height - 1 - (y * width + x)");
        right(
                "picture",
                "picture[y * width + x] = cells[row * width + x]",
                "picture[row * width + x] = cells[y * width + x]");
    }

    @Test
    void theLayoutDecidesTheSectors() {
        Verdict.Failure strided = starter("struct-of-arrays", "36 sectors in 1 warp");
        assertThat(strided.shortfall().lines()).containsExactly(12);
        assertThat(Answers.eventOf(strided))
                .isInstanceOfSatisfying(
                        WarpEvent.Access.class,
                        read -> assertThat(read.coverage().sectors()).hasSize(32));
        wrong("struct-of-arrays", "leaves", "LATITUDE * count + i", "i * FIELDS + LATITUDE");
        wrong("struct-of-arrays", "leaves", "LATITUDE * count", "get_global_size(0)");
        wrong("struct-of-arrays", "leaves", "LATITUDE * count + i", "i");
        wrong("struct-of-arrays", "leaves", "latitude >= 0", "latitude > 0");
        right(
                "struct-of-arrays",
                "labels[i] = latitude >= 0;",
                "if (arrays[count + i] < 0) labels[i] = 0; else labels[i] = 1;");
    }

    @Test
    void anyCoalescedSharePasses() {
        String share = "turn * get_global_size(0) + me";
        starter("coalesce", "512 sectors");
        wrong("coalesce", "never written", share, "turn * 32 + me");
        wrong("coalesce", "never written", share, "turn * get_local_size(0) + me");
        wrong("coalesce", "out of bounds", "i < count", "1");
        wrong("coalesce", "sectors", share, "turn / 4 * 4 * get_global_size(0) + me * 4 + turn % 4");
        right("coalesce", share, "(get_group_id(0) * EACH + turn) * get_local_size(0) + get_local_id(0)");
        right("coalesce", share, "(me / 32 * EACH + turn) * 32 + me % 32");
        right(
                "coalesce",
                "labels[i] = latitudes[i] >= 0;",
                "if (latitudes[i] >= 0) labels[i] = 1; else labels[i] = 0;");
    }

    @Test
    void theNearestCentre() {
        wrong("nearest-centre", "leaves", "d < least", "d <= least");
        wrong("nearest-centre", "leaves", "least = d;", "");
        wrong("nearest-centre", "leaves", "c < k;", "c < k - 1;");
        wrong("nearest-centre", "out of bounds", "c < k;", "c <= k;");
        wrong("nearest-centre", "leaves", "distance(p, centres[0])", "360", "c = 1", "c = 0");
        wrong(
                "nearest-centre",
                "leaves",
                "float d = distance(p, centres[c])",
                "float d = dot(p - centres[c], p - centres[c])");
        right(
                "nearest-centre",
                "distance(p, centres[0])",
                "FLT_MAX",
                "c = 1",
                "c = 0",
                "distance(p, centres[c])",
                "dot(p - centres[c], p - centres[c])");
        right(
                "nearest-centre",
                "distance(p, centres[0])",
                "INFINITY",
                "int c = 1; c < k; c++",
                "int c = k - 1; c >= 0; c--",
                "d < least",
                "d <= least");
    }

    @Test
    void aShortBranchMayStay() {
        String choice = "__global const float2 *depots = p.x < 0 ? west : east;";
        assertThat(Answers.eventOf(starter("divergence", "%"))).isInstanceOf(WarpEvent.Statement.class);
        wrong("divergence", "leaves", "p.x < 0", "p.x <= 0");
        wrong("divergence", "leaves", "west : east", "east : west");
        right("divergence", choice, "__global const float2 *depots = east; if (p.x < 0) depots = west;");
        right("divergence", choice, "", "depots[d]", "p.x < 0 ? west[d] : east[d]");
        right(
                "divergence",
                choice,
                "",
                "gap = fmin(gap, distance(p, depots[d]));",
                "float2 q; if (p.x < 0) q = west[d]; else q = east[d]; gap = fmin(gap, distance(p, q));");
        right("divergence", "distance(p, depots[d])", "dot(p - depots[d], p - depots[d])", "= gap;", "= sqrt(gap);");
    }

    @Test
    void countsNeedNoAtomicsButNoRace() {
        assertThat(Answers.eventOf(starter("count-labels", "a race on counts[")))
                .isInstanceOf(WarpEvent.Found.class);
        wrong("count-labels", "out of bounds", "i < count", "1");
        wrong(
                "count-labels",
                "a race",
                "atomic_inc(&counts[labels[i]]);",
                "atomic_xchg(&counts[labels[i]], counts[labels[i]] + 1);");
        wrong(
                "count-labels",
                "a race",
                "if (i < count)",
                "if (i < 16) counts[i] = 0; barrier(CLK_GLOBAL_MEM_FENCE); if (i < count)");
        right(
                "count-labels",
                "atomic_inc(&counts[labels[i]])",
                "atomic_add(counts + labels[i], 1)",
                "__global int *counts",
                "volatile __global int *counts");
        right(
                "count-labels",
                "i < count",
                "i < 16",
                "atomic_inc(&counts[labels[i]]);",
                "for (int j = 0; j < count; j++) counts[i] += labels[j] == i;");
        Answers.assertPasses("count-labels", Answers.solution("count-locally"));
    }

    @Test
    void aLocalTallyNeedsBothBarriers() {
        for (String exercise : List.of("count-labels", "count-locally")) {
            for (String next : List.of("\n    if (i < count)", "\n    if (me < 16) {\n        atomic_add")) {
                Answers.assertFails(
                        exercise, Answers.solution("count-locally", BARRIER + next, next), "a race on tally[");
            }
        }
        starter("count-locally", "50 atomics in 1 work-group");
        wrong(
                "count-locally",
                "misses a barrier",
                "if (me < 16) {\n        tally",
                "if (i >= count) return; if (me < 16) { tally");
        wrong("count-locally", "before it has a value", "tally[me] = 0;", "");
        wrong("count-locally", "a race on tally[", "atomic_inc(&tally[labels[i]])", "tally[labels[i]]++");
        wrong("count-locally", "a race on counts[", "atomic_add(&counts[me], tally[me])", "counts[me] += tally[me]");
        wrong(
                "count-locally",
                "counts[15]",
                "if (me < 16) {\n        atomic_add",
                "if (me < 16 && i < count) { atomic_add");
        right(
                "count-locally",
                "me < 16",
                "me == 0",
                "tally[me] = 0;",
                "for (int c = 0; c < 16; c++) tally[c] = 0;",
                "atomic_add(&counts[me], tally[me]);",
                "for (int c = 0; c < 16; c++) if (tally[c]) atomic_add(&counts[c], tally[c]);");
    }

    @Test
    void anyTreeReducesButNotWithoutItsBarrier() {
        String loop = "int stride = size / 2; stride > 0; stride /= 2";
        starter("bounding-box", "steps");
        wrong("bounding-box", "a race on shared[", "        " + BARRIER, "");
        wrong("bounding-box", "a race on shared[", "        " + BARRIER, "if (stride >= 32) " + BARRIER);
        wrong("bounding-box", "misses a barrier", "}\n        " + BARRIER, BARRIER + "}");
        wrong("bounding-box", "leaves", "stride > 0", "stride > 1");
        wrong("bounding-box", "a race", "me < stride", "me <= stride && me + stride < size");
        wrong("bounding-box", "a race on boxes[0]", "get_group_id(0)", "0");
        right(
                "bounding-box",
                loop,
                "int stride = 1; stride < size; stride *= 2",
                "me < stride",
                "me % (2 * stride) == 0");
        right("bounding-box", "shared[me] = merge(shared[me], other);", """
float4 mine = shared[me];
if (other.x < mine.x) mine.x = other.x;
if (other.y < mine.y) mine.y = other.y;
if (other.z > mine.z) mine.z = other.z;
if (other.w > mine.w) mine.w = other.w;
shared[me] = mine;""");
    }

    @Test
    void paddingOrSkewingCuresTheBanks() {
        assertThat(Answers.eventOf(starter("bank-conflicts", "32 ways")))
                .isInstanceOfSatisfying(
                        WarpEvent.Access.class,
                        read -> assertThat(read.coverage().bankWays()).isEqualTo(32));
        wrong("bank-conflicts", "2 ways", "[32][33]", "[32][34]");
        wrong("bank-conflicts", "32 ways", "[32][33]", "[33][32]");
        wrong("bank-conflicts", "a race", BARRIER, "");
        wrong("bank-conflicts", "leaves", "tile[x][y]", "tile[y][x]");
        wrong(
                "bank-conflicts",
                "sectors",
                "turned[(left + y) * height + top + x] = tile[x][y]",
                "turned[(left + x) * height + top + y] = tile[y][x]");
        right(
                "bank-conflicts",
                "[32][33]",
                "[32][32]",
                "tile[y][x]",
                "tile[y][(x + y) % 32]",
                "tile[x][y]",
                "tile[x][(x + y) % 32]");
        right("bank-conflicts", "[32][33]", "[32][32]", "tile[y][x]", "tile[y][x ^ y]", "tile[x][y]", "tile[x][x ^ y]");
    }

    @Test
    void aRayThroughACornerCountsOnce() {
        String spans = "(a.y > p.y) != (b.y > p.y)";
        wrong("point-in-polygon", "leaves", spans, "p.y >= fmin(a.y, b.y) && p.y <= fmax(a.y, b.y)");
        wrong("point-in-polygon", "leaves", spans, "p.y > fmin(a.y, b.y) && p.y < fmax(a.y, b.y)");
        wrong("point-in-polygon", "leaves", spans, "a.y <= p.y && p.y < b.y");
        wrong("point-in-polygon", "leaves", "e < n;", "e < n - 1;");
        wrong("point-in-polygon", "leaves", "crossings % 2", "crossings == 1");
        wrong("point-in-polygon", "leaves", "a.x + t * (b.x - a.x)", "fmax(a.x, b.x)");
        right("point-in-polygon", spans, "(a.y >= p.y) != (b.y >= p.y)", "> p.x", "< p.x");
        right(
                "point-in-polygon",
                "a.x + t * (b.x - a.x) > p.x",
                "((b.x - a.x) * (p.y - a.y) > (p.x - a.x) * (b.y - a.y)) == (b.y > a.y)");
    }
}
