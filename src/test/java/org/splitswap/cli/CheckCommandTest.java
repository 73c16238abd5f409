package org.splitswap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.course.exercise.Exercises;

@Tag("slow")
class CheckCommandTest {
    @TempDir
    Path folder;

    @Test
    void theSolutionPassesAsWindowsSavesIt() throws IOException {
        String solution =
                Outcome.splitswap("check", "longest-stage", "--solution").ok().out();
        Path file = Files.writeString(
                folder.resolve("mine.c"), "\uFEFF" + solution.replaceAll("\\R", "\r\n"), StandardCharsets.UTF_16LE);
        assertThat(Outcome.splitswap("check", "longest-stage", file).ok().out())
                .contains("Passed")
                .doesNotContain("FAIL");
        assertThat(Outcome.splitswap("check", "longest-stage", file, "--json")
                        .json()
                        .path("passed")
                        .asBoolean())
                .isTrue();
    }

    @Test
    void aFailureNamesItsGoalItsCaseAndBothFigures() throws IOException {
        Outcome outcome = Outcome.splitswap("check", "longest-stage", starter("longest-stage"));
        assertThat(outcome.code()).isEqualTo(3);
        assertThat(outcome.out())
                .containsSubsequence(
                        "FAIL  The period is at most 5 ms", "Case \"16 frames\". Seen: 7 ms. Wanted: at most 5 ms.");
    }

    @Test
    void aHazardHasItsLinesAndItsCure() throws IOException {
        Outcome outcome = Outcome.splitswap("check", "forgotten-wait", starter("forgotten-wait"), "--json");
        JsonNode failure = new ObjectMapper().readTree(outcome.out()).at("/failures/0");
        assertThat(outcome.code()).isEqualTo(3);
        assertThat(failure.path("hazard").asText()).isEqualTo("race");
        assertThat(failure.path("lines").toString()).isEqualTo("[14,15]");
        assertThat(failure.path("text").asText()).contains("wait");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "int x = ;",
                "for (;;) {}",
                "int a[2]; a[FRAMES] = 1;",
                "buffer b = 0; upload(new_queue(), 0, b);",
                "queue q = new_queue(); buffer b = new_input(); for (;;) upload(q, 0, b);"
            })
    void aMistakeIsAFailWithItsPlace(String body) throws IOException {
        Path file = Files.writeString(folder.resolve("mine.c"), "void host(void) {\n    " + body + "\n}\n");
        Outcome outcome = Outcome.splitswap("check", "overlap", file);
        assertThat(outcome.code()).as(outcome.err()).isEqualTo(3);
        assertThat(outcome.out()).containsPattern("mine\\.c:2:\\d+: ");
    }

    @Test
    void whatCannotBeCheckedIsBadInput() throws IOException {
        Path answer = starter("overlap");
        assertThat(Outcome.splitswap("check", "overlap", folder.resolve("none.c"))
                        .refusal())
                .contains("none.c");
        assertThat(Outcome.splitswap("check", "overlapp", answer).refusal()).contains("did you mean 'overlap'");
        assertThat(Outcome.splitswap("check", answer, "overlap").refusal()).contains("name the exercise first");
        assertThat(Outcome.splitswap("check", "overlap").refusal()).contains("FILE");
        assertThat(Outcome.splitswap("check", "overlap", "--hint", 9).refusal()).contains("it has 4 hints");
        assertThat(Outcome.splitswap(
                                "check", Files.writeString(folder.resolve("e.md"), "# E\nTask\n## Startr\n"), answer)
                        .refusal())
                .contains("e.md:3");
    }

    @Test
    void theListStartsEachLineWithAName() throws IOException {
        assertThat(Outcome.splitswap("check", "--list").ok().out().lines().map(line -> line.split(" ", 2)[0]))
                .containsExactlyElementsOf(Exercises.names());
        assertThat(Outcome.splitswap("check", "--list", "--json").json().findValuesAsText("name"))
                .isEqualTo(Exercises.names());
        assertThat(Outcome.splitswap("check", "overlap", "--task").ok().out())
                .contains("`wait`", "- The period is at most 7 ms", "12 frames");
    }

    @Test
    void aFolderMayHoldLessonsAndExercises() throws IOException {
        String exercise = Files.readString(Path.of("lessons/exercises/make-room.md"));
        Files.copy(Path.of("lessons/02-splitting.md"), folder.resolve("a.md"));
        Files.writeString(folder.resolve("b.md"), exercise);
        assertThat(Outcome.splitswap("lessons", "--check", folder).ok().out().lines())
                .hasSize(2)
                .allMatch(line -> line.contains(": ok"));
        assertThat(Outcome.splitswap("run", folder.resolve("b.md")).ok().out()).contains("alloc X 256K");
        Files.writeString(folder.resolve("b.md"), exercise.replace("free H", "free I"));
        assertThat(Outcome.splitswap("lessons", "--check", folder).refusal()).contains("b.md:", "the solution fails");
    }

    private Path starter(String exercise) throws IOException {
        return Files.writeString(
                folder.resolve(exercise + ".c"),
                Outcome.splitswap("check", exercise, "--starter").ok().out());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
count_labels( | countLabels( | :1:15: the host launches a kernel called 'count_labels'; if 'countLabels' is that kernel, rename it
__kernel void | void | :1:1: there is no __kernel function here; the host launches count_labels(__global const int *labels, __global int *counts, int count)
int count) | int count, int more) | :1:15: this kernel has 4 parameters and needs 3
int count) | float count) | :3:34: 'count' cannot be a float
get_global_id(0); | get_global_id(0) | :4:29: expected ';'
if (i < count) | while (i < count) | does not come to an end
""")
    void aKernelsMistakeIsExplained(String old, String typed, String message) throws IOException {
        Path file = Files.writeString(
                folder.resolve("mine.cl"),
                Exercises.bundled("count-labels").solution().text().replace(old, typed));
        Outcome outcome = Outcome.splitswap("check", "count-labels", file);
        assertThat(outcome.code()).as(outcome.err()).isEqualTo(3);
        assertThat(outcome.out())
                .containsSubsequence(
                        "FAIL  The kernel compiles and runs to its end", message, "-     The output is right");
    }

    @Test
    void aKernelsProblemHasItsKindItsGroupAndItsItem() throws IOException {
        JsonNode failure = new ObjectMapper()
                .readTree(Outcome.splitswap("check", "guard", starter("guard"), "--json")
                        .out())
                .at("/failures/0");
        assertThat(Stream.of("case", "problem", "group", "item")
                        .map(field -> failure.path(field).asText()))
                .containsExactly("13 points", "out-of-bounds", "1", "13");
    }

    @Test
    void gradescopeGetsAResultWhateverIsHandedIn() throws IOException {
        Path answer = folder.resolve("mine.cl");
        JsonNode missing = graded(answer, 3);
        assertThat(missing.path("output").asText()).contains("a text file called mine.cl");
        assertThat(missing.findValuesAsText("status")).containsExactly("failed", "failed", "failed");

        Files.writeString(answer, "<b>int</b>");
        JsonNode broken = graded(answer, 3);
        assertThat(broken.at("/tests/0/output").asText()).contains("mine.cl:1:1");
        assertThat(broken.path("test_output_format").asText()).isEqualTo("text");

        Files.writeString(answer, Exercises.bundled("count-labels").starter().text());
        assertThat(graded(answer, 3).findValuesAsText("status")).containsExactly("passed", "failed", "failed");
        Files.writeString(answer, Exercises.bundled("count-labels").solution().text());
        assertThat(graded(answer, 0).findValuesAsText("status")).containsOnly("passed");
        assertThat(Outcome.splitswap("check", "count-labels", answer, "--gradescope", answer)
                        .code())
                .isEqualTo(2);
    }

    private JsonNode graded(Path answer, int code) throws IOException {
        Path results = folder.resolve("results.json");
        Files.deleteIfExists(results);
        assertThat(Outcome.splitswap("check", "count-labels", answer, "--gradescope", results, "--points", "7.5")
                        .code())
                .isEqualTo(code);
        JsonNode json = new ObjectMapper().readTree(results.toFile());
        assertThat(json.path("score").numberValue()).isEqualTo(code == 0 ? 7.5 : 0.0);
        return json;
    }
}
