package org.splitswap.runtime.lang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RandomProgramTest {
    private static final int SEEDS = 24;

    private static int[] inLockStep(String functions, String name, int warp) {
        return Kernels.run(
                functions + Kernels.inKernel("out[id] = " + name + "(id);"),
                SEEDS,
                KernelLaunch.Range.of(SEEDS, SEEDS, warp));
    }

    @Test
    void lanesInLockStepGetWhatEachGetsAlone() {
        for (int seed = 0; seed < 6; seed++) {
            String functions = RandomPrograms.write(seed, "stir");
            assertThat(inLockStep(functions, "stir", 32)).as(functions).isEqualTo(inLockStep(functions, "stir", 1));
        }
    }

    @Test
    @Tag("slow")
    void aCCompilerAgrees(@TempDir Path folder) throws IOException, InterruptedException {
        assumeTrue(Files.isExecutable(Path.of("/usr/bin/cc")), "there is no C compiler");
        List<String> programs = IntStream.range(0, Integer.getInteger("programs", 25))
                .mapToObj(seed -> RandomPrograms.write(seed, "stir" + seed))
                .toList();
        String prints = IntStream.range(0, programs.size())
                .mapToObj(seed ->
                        "for (int i = 0; i < %s; i++) printf(\"%%d\\n\", (int) stir%s(i));\n".formatted(SEEDS, seed))
                .collect(Collectors.joining());
        Files.writeString(
                folder.resolve("all.c"),
                "#include <stdio.h>\n" + String.join("", programs) + "int main(void) {\n" + prints + "}\n");
        run(folder, "/usr/bin/cc", "-w", "-fwrapv", "-o", "all", "all.c");
        int[] expected = run(folder, folder.resolve("all").toString())
                .lines()
                .mapToInt(Integer::parseInt)
                .toArray();

        for (int seed = 0; seed < programs.size(); seed++) {
            assertThat(inLockStep(programs.get(seed), "stir" + seed, 8))
                    .as(programs.get(seed))
                    .isEqualTo(Arrays.copyOfRange(expected, seed * SEEDS, (seed + 1) * SEEDS));
        }
    }

    private static String run(Path folder, String... command) throws IOException, InterruptedException {
        Path output = folder.resolve("output.txt");
        int status = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start()
                .waitFor();
        assertThat(status).as(Files.readString(output)).isZero();
        return Files.readString(output);
    }
}
