package org.splitswap.show.export.data;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.splitswap.run.engine.Runs;

class LaunchReportTest {
    private static JsonNode launch(String source, String keys) throws IOException {
        StringWriter text = new StringWriter();
        Report.write(
                Runs.modelled("launch:\n  source: |\n" + source.indent(4) + keys.indent(2)), new PrintWriter(text));
        return new ObjectMapper().readTree(text.toString()).path("launch");
    }

    @Test
    void eachLineHasItsShareSectorsAndBanks() throws IOException {
        JsonNode launch = launch("""
        __kernel void k(__global const int *in, __global int *out) {
            __local int tile[32][32];
            int id = get_global_id(0);
            tile[id][0] = in[8 * id];
            if (id < 8)
                out[id] = tile[id][0];
        }
        """, "global: 32\nlocal: 32\nargs: {in: {count: 256, fill: index}, out: {count: 8}}");
        assertThat(launch.at("/buffers/out")).hasToString("[0,8,16,24,32,40,48,56]");
        assertThat(launch.at("/buffers/in")).hasSize(256);
        assertThat(launch.path("problems")).hasToString("[]");
        assertThat(launch.path("lines"))
                .map(JsonNode::toString)
                .endsWith(
                        "{\"line\":3,\"activeShare\":1.0,\"sectors\":0,\"bankWays\":0}",
                        "{\"line\":4,\"activeShare\":1.0,\"sectors\":32,\"bankWays\":32}",
                        "{\"line\":5,\"activeShare\":1.0,\"sectors\":0,\"bankWays\":0}",
                        "{\"line\":6,\"activeShare\":0.25,\"sectors\":1,\"bankWays\":8}");
    }

    @Test
    void eachKindOfProblemHasItsWordLineAndItem() throws IOException {
        JsonNode launch = launch("""
        __kernel void k(__global int *out) {
            int id = get_global_id(0), unset;
            if (id == 1) out[id] = unset;
            if (id == 2) out[id] = 1 / (id - 2);
            if (id == 3) out[id + 1] = 0;
            if (id < 2) out[0] = id;
            if (id != 3) barrier(CLK_LOCAL_MEM_FENCE);
        }
        """, "global: 4\nlocal: 4\nargs: {out: {count: 4}}");
        assertThat(launch.path("problems"))
                .map(problem -> problem.path("kind").asText() + " " + problem.path("line") + " " + problem.path("item"))
                .containsExactly(
                        "uninitialised 3 1",
                        "division-by-zero 4 2",
                        "out-of-bounds 5 3",
                        "race 6 1",
                        "barrier-divergence 7 3");
        assertThat(launch.at("/problems/2/text").asText()).contains("index 4 is outside 'out'");
        assertThat(launch.path("finished").asBoolean(true)).isFalse();
    }

    @Test
    void valuesAreThoseOfTheirTypesWithComponentsInARow() throws IOException {
        JsonNode launch =
                launch("""
        __kernel void k(__global float2 *v, __global ulong *big, __global uchar *small, __global char *negative) {
            v[0] = (float2) (0.1f, -2);
            v[1] = (float2) (INFINITY, NAN);
            *big = *small = *negative = -1;
            *big = -1;
        }
        """, "global: 1\nlocal: 1\nargs: {v: {count: 2}, big: [0], small: [0], negative: [0]}");
        assertThat(launch.path("buffers"))
                .hasToString(
                        "{\"v\":[0.1,-2.0,\"Infinity\",\"NaN\"],\"big\":[18446744073709551615],\"small\":[255],\"negative\":[-1]}");
    }
}
