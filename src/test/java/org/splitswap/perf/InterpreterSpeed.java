package org.splitswap.perf;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.lang.KernelProgram;
import org.splitswap.runtime.lang.Source;
import org.splitswap.runtime.lang.vm.Observer;

/** The interpreter against Oclgrind, one thread each, on bundled kernels. The goal is three times as fast. */
public final class InterpreterSpeed {
    private static final int GROUP = 64;
    private static final int WARP = 32;

    /** A kernel whose parameters are buffers, of so many bytes of zeros, and then numbers. */
    private record Case(String file, String kernel, int items, List<Integer> buffers, List<Number> numbers) {}

    private static final List<Case> CASES = List.of(
            new Case("busy.cl", "busy", 1024, List.of(4096), List.of(1024, 2000)),
            new Case("grid.cl", "grid", 1 << 18, List.of(1 << 21, 1 << 20), List.of(1 << 18, 1f, 1f, 0f, 0f, 2f, 9, 9)),
            new Case("count.cl", "count_labels", 1 << 14, List.of(1 << 21, 1024), List.of(1 << 19, 256, 32)));

    private InterpreterSpeed() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        for (Case each : CASES) {
            Path file = Path.of("kernels", each.file()).toAbsolutePath();
            long start = System.nanoTime();
            interpret(each, file);
            long middle = System.nanoTime();
            runOclgrind(each, file);
            double ours = (middle - start) / 1e9;
            double theirs = (System.nanoTime() - middle) / 1e9;
            System.out.printf(
                    Locale.ROOT,
                    "%s: %.2f s; Oclgrind %.2f s; ratio %.1f%n",
                    each.kernel(),
                    ours,
                    theirs,
                    theirs / ours);
        }
    }

    private static void interpret(Case each, Path file) throws IOException {
        List<KernelLaunch.Argument> arguments = new ArrayList<>();
        each.buffers().forEach(bytes -> arguments.add(new KernelLaunch.Argument.Buffer(ByteBuffer.allocate(bytes))));
        each.numbers().forEach(number -> arguments.add(new KernelLaunch.Argument.Value(List.of(number))));
        KernelProgram.compile(new Source(each.file(), Files.readString(file)), Map.of())
                .launch(each.kernel(), arguments, KernelLaunch.Range.of(each.items(), GROUP, WARP), Observer.NONE)
                .run();
    }

    private static void runOclgrind(Case each, Path file) throws IOException, InterruptedException {
        Path simulation = Files.createTempFile("splitswap", ".sim");
        try {
            String buffers = each.buffers().stream()
                    .map("<size=%s fill=0 int>\n"::formatted)
                    .collect(Collectors.joining());
            String numbers = each.numbers().stream()
                    .map(number -> "<size=4 %s> %s\n".formatted(number instanceof Float ? "float" : "int", number))
                    .collect(Collectors.joining());
            Files.writeString(
                    simulation,
                    "%s\n%s\n%s 1 1\n%s 1 1\n%s%s"
                            .formatted(file, each.kernel(), each.items(), GROUP, buffers, numbers));
            if (new ProcessBuilder("oclgrind-kernel", "--num-threads", "1", simulation.toString())
                            .inheritIO()
                            .start()
                            .waitFor()
                    != 0) {
                throw new IOException("Oclgrind failed");
            }
        } finally {
            Files.delete(simulation);
        }
    }
}
