package org.splitswap.runtime.simt;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.lang.KernelProgram;
import org.splitswap.runtime.lang.Source;
import org.splitswap.runtime.lang.tree.Scalar;
import org.splitswap.runtime.lang.tree.Space;

/**
 * Makes a launch from one line, such as {@code reverse 64/32 in=64 out=64 n=64}: the kernel, the global and local
 * sizes ({@code 16x16/8x8} in two dimensions), and each parameter's count or value. A buffer that is const, or has ~ for
 * its =, holds seeded numbers from 0 to 99 (floats: quarters up to 25), and the others hold zeros.
 */
public final class TestLaunches {
    private TestLaunches() {}

    public static Launch of(String text, String line, int warp) {
        List<String> words = List.of(line.strip().split(" +"));
        int[] sizes = Stream.of(words.get(1).split("[x/]"))
                .mapToInt(Integer::parseInt)
                .toArray();
        KernelLaunch.Range range = sizes.length == 2
                ? KernelLaunch.Range.of(sizes[0], sizes[1], warp)
                : new KernelLaunch.Range(2, sizes[0], sizes[1], sizes[2], sizes[3], warp);
        Source source = new Source("test.cl", text);
        Random random = new Random(1);
        List<LaunchArgument> arguments = new ArrayList<>();
        for (LaunchParameter parameter :
                LaunchParameter.of(KernelProgram.compile(source, Map.of()).kernel(words.get(0)))) {
            String word = words.get(2 + arguments.size());
            assertThat(word).matches(parameter.name() + "[=~].+");
            arguments.add(argument(
                    parameter,
                    word.substring(parameter.name().length() + 1),
                    parameter.readOnly() || word.contains("~"),
                    random));
        }
        return new Launch(source, Map.of(), words.get(0), range, arguments);
    }

    /** The launches that a file in {@code textbook} states, on its lines that start with //!. */
    public static List<Launch> textbook(String file, int warp) {
        try {
            String text = Files.readString(Path.of("src/test/resources/textbook", file + ".cl"));
            return text.lines()
                    .filter(line -> line.startsWith("//!"))
                    .map(line -> of(text, line.substring(3), warp))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static LaunchArgument argument(LaunchParameter parameter, String value, boolean filled, Random random) {
        CellType type = parameter.type();
        if (parameter.space() == Space.PRIVATE) {
            return new LaunchArgument.Value(
                    parameter.name(),
                    Cells.of(
                            type,
                            Stream.of(value.split(",")).map(Double::valueOf).toList()));
        }
        int count = Integer.parseInt(value);
        if (parameter.space() == Space.LOCAL) {
            return new LaunchArgument.Local(parameter.name(), type, count);
        }
        IntFunction<Double> numbers = i ->
                random.nextInt(100) / (type.parts().get(i % type.parts().size()).type() == Scalar.FLOAT ? 4.0 : 1);
        return new LaunchArgument.Buffer(
                parameter.name(), filled ? Cells.filled(type, count, numbers) : Cells.zeros(type, count));
    }
}
