package org.splitswap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.yaml.Examples;
import org.splitswap.show.export.data.Report;
import org.splitswap.show.narrate.Summary;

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
        Run run = Runs.example(example);
        StringWriter report = new StringWriter();
        Report.write(run, new PrintWriter(report));
        String text =
                GoldenText.of(new ObjectMapper().readTree(report.toString()), String.join("\n", Summary.lines(run)));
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
