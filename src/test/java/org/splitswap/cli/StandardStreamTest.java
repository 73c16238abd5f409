package org.splitswap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.util.Properties;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.run.engine.Runs;

class StandardStreamTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "run wikipedia --device model",
                "run wikipedia --json --device model",
                "compare one-set two-sets --device model",
                "cluster --points src/main/resources/org/splitswap/runtime/geo/cities.csv --device model",
                "lessons",
                "worksheet pool --seed 3",
                "--help",
                "--version",
                "export --help"
            })
    void outputThatCannotBeWrittenIsAFailure(String line) {
        OutputStream full = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                throw new IOException("No space left on device");
            }
        };
        StringWriter err = new StringWriter();
        assertThat(Main.execute(
                        Runs.NO_OPENCL, StandardStream.writer(full, UTF_8), new PrintWriter(err), line.split(" ")))
                .isEqualTo(Main.FAILURE);
        assertThat(err.toString()).contains("Standard output could not be written");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            Java 17, console     | sun.stdout.encoding=cp437 native.encoding=Cp1252      | true  | IBM437
            Java 17, input piped | sun.stdout.encoding=cp850 native.encoding=Cp1252      | false | IBM850
            Java 17, pipe        | sun.stderr.encoding=cp437 native.encoding=Cp1252      | false | UTF-8
            Java 21, console     | stdout.encoding=cp437 native.encoding=Cp1252          | false | IBM437
            Java 21, pipe        | stdout.encoding=windows-1252 native.encoding=Cp1252   | false | UTF-8
            one code page        | stdout.encoding=ms932 native.encoding=MS932           | true  | windows-31j
            no locale            | sun.stdout.encoding=ANSI_X3.4-1968                    | true  | UTF-8
            unknown code page    | sun.stdout.encoding=cp99999                           | true  | UTF-8
            """)
    void aConsoleGetsItsOwnCharsetAndAPipeUtf8(String what, String reported, boolean interactive, String charset)
            throws IOException {
        Properties system = new Properties();
        system.load(new StringReader(reported.replace(' ', '\n')));
        assertThat(StandardStream.OUT.charset(system, () -> interactive).name()).isEqualTo(charset);
    }

    @ParameterizedTest
    @CsvSource({"IBM437, 3 x 5 µs · \"A\" -> B...", "IBM866, 3 x 5 us · \"A\" -> B...", "UTF-8, 3 × 5 µs · “A” → B…"})
    void signsThatAConsoleLacksAreSpeltOut(Charset charset, String shown) {
        ByteArrayOutputStream console = new ByteArrayOutputStream();
        StandardStream.writer(console, charset).append("3 × 5 µs · “A” → B…").flush();
        assertThat(console.toString(charset)).isEqualTo(shown);
    }
}
