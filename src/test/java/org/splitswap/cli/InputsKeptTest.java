package org.splitswap.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitswap.cli.Outcome.splitswap;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No command writes over a file that it reads. */
@DisabledOnOs(OS.WINDOWS) // links need a privilege there
@Tag("slow")
class InputsKeptTest {
    private static final Map<String, String> FILES = Map.of(
            "p.csv", "x,y\n5,1\n",
            "m.json", "{\"type\": \"Polygon\", \"coordinates\": [[[0,0],[9,0],[9,9]]]}",
            "t.rep", "100\n1\n2\n1\na 0 64\nf 0\n",
            "s.yaml", "pipeline: {points: p.csv, polygons: m.json, frames: 2}",
            "g.yaml", "tasks: [{name: a, cluster: {points: p.csv, polygons: m.json}}]",
            "t.yaml", "trace: t.rep",
            "l.md", "# Mine\n## One\n```page\nscenario: stallings\n```\n## Two\n```page\nscenario: s.yaml\n```\n");

    @TempDir
    Path folder;

    @BeforeEach
    void writeTheInputs() throws IOException {
        for (Map.Entry<String, String> file : FILES.entrySet()) {
            Files.writeString(folder.resolve(file.getKey()), file.getValue());
        }
        Files.createSymbolicLink(folder.resolve("here"), folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            export @s.yaml -o @p.csv                            |             |
            export @s.yaml -o @here/./m.json                    |             |
            export @g.yaml -o @p.csv                            |             |
            export @l.md -o @p.csv                              |             |
            export @t.yaml -o @o.svg                            | o.svg       | t.rep
            export @s.yaml -o @o.svg --steps 1-3                | o-03.svg    | p.csv
            run @s.yaml --save @o.splitswap                     | o.splitswap | s.yaml
            run @t.rep --save @o.splitswap                      | o.splitswap | t.rep
            compare two-sets @g.yaml -o @o.pdf                  | o.pdf       | m.json
            cluster --points @p.csv --polygons @m.json --labels @o.csv | o.csv | m.json
            worksheet --from @l.md -o @here/l.md                |             |
            worksheet --from @t.yaml -o @o.md                   | o.md        | t.rep
            @s.yaml --screenshot @o.png                         | o.png       | p.csv
            """)
    void anOutputThatIsAnInputIsRefused(String line, @Nullable String link, @Nullable String target)
            throws IOException {
        if (link != null) {
            Files.createSymbolicLink(folder.resolve(link), folder.resolve(target));
        }
        String[] before = folder.toFile().list();

        assertThat(command(line).refusal()).contains("would overwrite an input");
        FILES.forEach((name, text) -> assertThat(folder.resolve(name)).hasContent(text));
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder(before);
    }

    @Test
    void aSavedRunAndTheDataThatItWasMadeFromAreInputs() throws IOException {
        command("run @s.yaml --save @r.splitswap").ok();
        Files.createLink(folder.resolve("second.csv"), folder.resolve("p.csv"));
        assertThat(command("run @r.splitswap --save @r.splitswap").refusal()).contains("would overwrite an input");
        assertThat(command("export @r.splitswap -o @second.csv").refusal())
                .contains("would overwrite an input", "p.csv");
    }

    @Test
    void labelsHaveAByteOrderMarkAndCanBeReadAgain() throws IOException {
        String counts = command("cluster --points @p.csv --polygons @m.json --labels @o.csv")
                .ok()
                .out();
        assertThat(Files.readString(folder.resolve("o.csv"))).startsWith("\uFEFFx,y,name\n");
        assertThat(command("cluster --points @o.csv --polygons @m.json").ok().out())
                .isEqualTo(counts)
                .startsWith("name,");
    }

    @Test
    void spansHaveTheMarkOnlyIfASpreadsheetNeedsIt() throws IOException {
        command("export @s.yaml -o @plain.csv").ok();
        splitswap(
                        "export",
                        folder.resolve("s.yaml"),
                        "-o",
                        folder.resolve("noted.csv"),
                        "--note",
                        "upload 1=3 µs",
                        "--device",
                        "model")
                .ok();
        assertThat(Files.readString(folder.resolve("plain.csv"))).startsWith("lane,");
        assertThat(Files.readString(folder.resolve("noted.csv"))).startsWith("\uFEFFlane,");
    }

    /** A word that starts with @ is a file in the folder. */
    private Outcome command(String line) {
        return splitswap(Stream.of((line + " --device model").split(" "))
                .map(word -> word.startsWith("@") ? folder.resolve(word.substring(1)) : word)
                .toArray());
    }
}
