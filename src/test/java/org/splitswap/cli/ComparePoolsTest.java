package org.splitswap.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitswap.cli.Outcome.splitswap;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ComparePoolsTest {
    @TempDir
    Path folder;

    @Test
    void holesNeedNoAllocatorOfTheirOwn() throws IOException {
        Path exam = Files.writeString(
                folder.resolve("exam.yaml"),
                "{pool: {holes: [100, 500, 200, 300, 600]}, steps: [alloc A 212, alloc B 417, alloc C 112, alloc D 426]}");
        JsonNode pools = splitswap("compare", exam, "--allocators", "First Fit, best-fit", "--json")
                .json()
                .get("pools");

        assertThat(pools.findValuesAsText("allocator")).containsExactly("first-fit", "best-fit");
        assertThat(pools.findValuesAsText("failed")).containsExactly("1", "0");
    }

    @Test
    void twoPoolsGetTheSameTableAndPicture() throws IOException {
        Path svg = folder.resolve("two.svg");

        assertThat(splitswap("compare", "stallings", "wikipedia", "-o", svg)
                        .ok()
                        .out())
                .contains("internal fragmentation", "when the most was wanted");
        assertThat(Files.readString(svg)).contains("highest address", "alloc D 256K against alloc D 67K");
    }

    @Test
    void aWalkThroughHasAPictureForEachStep() {
        splitswap("compare", "stallings", "--allocators", "all", "--steps", "2-3", "-o", folder.resolve("walk.svg"))
                .ok();

        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("walk-01.svg", "walk-02.svg");
    }

    @Test
    void mistakesAreNamed() {
        assertThat(splitswap("compare", "stallings").refusal()).contains("--allocators");
        assertThat(splitswap("compare", "stallings", "--allocators", "buddy,tslf")
                        .refusal())
                .contains("tlsf");
        assertThat(splitswap("compare", "stallings", "--allocators", "all", "--step", "99")
                        .refusal())
                .contains("no step 99");
        assertThat(splitswap("compare", "one-set", "two-sets", "--json").refusal())
                .contains("pools");
    }

    @Test
    void theHistoryHasEveryStepEvenIfAllIsFreedByTheEnd(@TempDir Path place) {
        Path picture = place.resolve("fits.svg");
        Outcome.splitswap(
                        "compare",
                        "stallings",
                        "--allocators",
                        "buddy,best-fit",
                        "--view",
                        "History",
                        "--bare",
                        "-o",
                        picture)
                .ok();
        assertThat(picture)
                .content(StandardCharsets.UTF_8)
                .contains(">Best fit<", ">alloc A 100K<", ">free D<")
                .doesNotContain(">internal fragmentation<");
        assertThat(Outcome.splitswap("compare", "stallings", "wikipedia", "--view", "map")
                        .refusal())
                .contains("pool, history");
    }
}
