package org.splitswap.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitswap.cli.Outcome.splitswap;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class HomeworkCommandsTest {
    @TempDir
    Path folder;

    @Test
    void aRosterBecomesSheetsAndTheirAnswersBecomeMarksAndFeedback() throws IOException {
        Path sheets = folder.resolve("new/sheets");
        assertThat(set("id,name\ns1,Student 1\n=1+1,<b>Student 2</b>\n../s3,../Student 3\n", "word", sheets)
                        .ok()
                        .err())
                .contains("Wrote 3 sheets");
        assertThat(sheets.toFile().list()).hasSize(6).contains("s1.pdf", "key.csv", "answers.csv", "problems.json");
        assertThat(sheets.getParent().toFile().list()).containsExactly("sheets");
        assertThat(text(sheets.resolve("s1.pdf")))
                .contains("For Student 1 (s1)", "upload-1")
                .doesNotContain("word", "Solution");
        List<String> key = Files.readAllLines(sheets.resolve("key.csv"));
        assertThat(key.get(2)).startsWith("'=1+1,");
        assertThat(Files.readAllLines(sheets.resolve("answers.csv")))
                .startsWith(key.get(0), "s1,,,,,,,,,")
                .hasSize(4);

        Path answers = Files.write(
                folder.resolve("a.csv"),
                List.of(key.get(0), key.get(2).replace(" ms", ""), key.get(1).replaceFirst(",[^,]*", ",99")));
        Outcome marked = splitswap("mark", sheets.resolve("key.csv"), answers, "--feedback", folder.resolve("back"))
                .ok();
        assertThat(marked.out()).isEqualTo("id,score,outOf\ns1,8,9\n'=1+1,9,9\n../s3,0,9\n");
        assertThat(marked.err())
                .contains("missing for 1 student, who gets 0: ../s3", "feedback for 2 students")
                .doesNotContain("no working");
        assertThat(text(folder.resolve("back/s1-feedback.pdf")))
                .contains("Student 1 (s1): 8 of 9 marks", "upload-1 99", "Frame 1 starts", "The working");
        assertThat(splitswap("mark", sheets.resolve("key.csv"), answers, "-o", answers)
                        .refusal())
                .contains("overwrite an input");

        Files.copy(sheets.resolve("key.csv"), folder.resolve("key.csv"));
        assertThat(splitswap("mark", folder.resolve("key.csv"), answers, "--feedback", folder.resolve("back"))
                        .ok()
                        .err())
                .contains("no working");
    }

    @Test
    void aLateStudentChangesNobodysSheetAndTypedAnswersAreNeverLost() throws IOException {
        Path sheets = folder.resolve("sheets");
        set("id\n007\ns2\n", "word", sheets).ok();
        List<String> first = Files.readAllLines(sheets.resolve("key.csv"));
        Path answers = Files.write(sheets.resolve("answers.csv"), first);

        assertThat(set("Student ID\nlate\nS2\n7\n", "word", sheets).ok().err()).contains("left as it is");
        assertThat(Files.readAllLines(sheets.resolve("key.csv")))
                .contains(first.get(1).replace("007,", "7,"), first.get(2).replace("s2,", "S2,"));
        String key = Files.readString(sheets.resolve("key.csv"));
        assertThat(set("id\n007\n", "other", sheets).refusal()).contains("holds other homework");
        assertThat(sheets.resolve("key.csv")).hasContent(key);
        assertThat(Files.readAllLines(answers)).isEqualTo(first);
    }

    /** A folder that was set with the first format of {@code problems.json} must go on giving feedback. */
    @Test
    void anOldFolderIsMarkedWithItsWorking() throws IOException {
        Path key = Path.of("src/test/resources/version-1/homework/key.csv");
        Outcome marked = splitswap("mark", key, key, "--feedback", folder).ok();
        assertThat(marked.out()).isEqualTo("id,score,outOf\ns1,11,11\n");
        assertThat(text(folder.resolve("s1-feedback.pdf"))).contains("Student 1", "The working");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pool --roster r.csv -o out                     | needs --secret
            pool --roster r.csv --secret w -o out.pdf      | must name a folder
            pool --roster r.csv --secret w --seed 1 -o out | leave out --seed
            pool --seed 1 -o quiz.txt                      | .xml (Moodle) or .zip (Canvas)
            pool --seeds 1-501                             | past the limit of 500 sheets
            fits --from wikipedia                          | makes a 'pool' worksheet
            stream --seed 1                                | did you mean 'streams'
            """)
    void optionsThatDoNotFitAreRefused(String line, String message) {
        assertThat(splitswap((Object[]) ("worksheet " + line).split(" ")).refusal())
                .contains(message);
    }

    private Outcome set(String roster, String secret, Path sheets) throws IOException {
        return splitswap(
                "worksheet",
                "pipeline",
                "--roster",
                Files.writeString(folder.resolve("r.csv"), roster),
                "--secret",
                secret,
                "-o",
                sheets);
    }

    private static String text(Path pdf) throws IOException {
        try (PDDocument document = Loader.loadPDF(pdf.toFile())) {
            return new PDFTextStripper().getText(document);
        }
    }
}
