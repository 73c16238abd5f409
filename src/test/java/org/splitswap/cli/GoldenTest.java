package org.splitswap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitswap.run.scenario.yaml.Examples;

/**
 * The spans, events and narration of every bundled example, on the model. After a change that is meant,
 * {@code mvn test -Dtest=GoldenTest -Dgolden.rewrite} rewrites the files, and {@code git diff} shows what it did.
 */
class GoldenTest {
    private static final Path FOLDER = Path.of("src/test/resources/golden");

    static List<String> examples() {
        return Examples.names();
    }

    @ParameterizedTest
    @MethodSource("examples")
    void anExampleRunsAndIsToldAsItsFileSays(String example) throws IOException {
        String narration =
                Outcome.splitswap("run", example, "--device", "model").ok().out();
        String summary =
                narration.lines().dropWhile(line -> !line.isEmpty()).skip(1).collect(Collectors.joining("\n"));
        String text = GoldenText.of(
                Outcome.splitswap("run", example, "--device", "model", "--json").json(), summary);
        Path file = FOLDER.resolve(example + ".txt");
        if (Boolean.getBoolean("golden.rewrite")) {
            Files.writeString(file, text);
        }
        assertThat(file).usingCharset(UTF_8).hasContent(text);
    }

    @Test
    void everyFileBelongsToAnExample() {
        assertThat(FOLDER.toFile().list())
                .isSubsetOf(examples().stream().map(name -> name + ".txt").toList());
    }
}
