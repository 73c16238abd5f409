package org.splitswap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class KernelCommandsTest {
    @TempDir
    Path folder;

    @Test
    void anotherGroupOfASavedLaunchNeedsNoKernelFile() throws IOException {
        Path kernel = Files.writeString(
                folder.resolve("k.cl"), "__kernel void k(__global int *out) { out[get_global_id(0)] = 1; }");
        Path scenario = Files.writeString(
                folder.resolve("s.yaml"), "launch: {source: k.cl, global: 8, local: 4, args: {out: {count: 7}}}");
        Path saved = folder.resolve("s.splitswap");
        String told = Outcome.splitswap("run", scenario, "--device", "model", "--save", saved)
                .ok()
                .out();
        Files.delete(kernel);

        assertThat(told).contains("The steps are those of work-group 1");
        assertThat(Outcome.splitswap("run", saved).ok().out()).isEqualTo(told);
        assertThat(Outcome.splitswap("run", saved, "--device", "model", "--group", 0)
                        .ok()
                        .out())
                .contains("The steps are those of work-group 0");
        assertThat(Outcome.splitswap("run", saved, "--group", 2).refusal()).contains("there is no work-group 2");
    }

    @Test
    void twoLaunchesAreComparedByTheirCounts() {
        assertThat(Outcome.splitswap("compare", "bank-conflict", "padded-rows")
                        .ok()
                        .out())
                .containsPattern("most bank ways +8 \\(line 6\\) +1 \\(no conflict\\)")
                .contains("The counts are modelled. Both leave the same values in longitudes and labels.");
        assertThat(Outcome.splitswap("compare", "lost-update", "atomic-update")
                        .ok()
                        .out())
                .containsPattern("problems +race \\(line 5\\) +none")
                .contains("different values in counts.");
        assertThat(Outcome.splitswap("compare", "reduction", "stallings").refusal())
                .contains("stallings: a launch can be compared only with another launch");
    }

    @Test
    void theDataOfALaunchIsItsLines() {
        Path csv = folder.resolve("lines.csv");
        Outcome.splitswap("export", "lost-update", "--device", "model", "-o", csv)
                .ok();

        assertThat(csv)
                .content(StandardCharsets.UTF_8)
                .startsWith("line,activeShare,sectors,bankWays,problems,source,counts,title\n")
                .endsWith("5,1.0,2,0,race,counts[label] = counts[label] + 1;,modelled,Lost updates\n");
        assertThat(Outcome.splitswap("export", "lost-update", "--device", "model", "-o", folder.resolve("trace.json"))
                        .refusal())
                .contains("no spans", "run --json");
    }

    @Test
    void optionsOfAnotherKindOfRunAreRefused() {
        assertThat(Outcome.splitswap("run", "reduction", "--allocator", "tlsf").refusal())
                .contains("a launch has no pool");
        assertThat(Outcome.splitswap("run", "stallings", "--group", 0).refusal())
                .contains("--group is for a scenario with a 'launch'");
    }
}
