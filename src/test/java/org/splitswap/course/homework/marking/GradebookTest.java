package org.splitswap.course.homework.marking;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GradebookTest {
    private static final String KEY =
            "id,size (2 marks),time,last\n007,128K,6.5 ms,fails\n'=b,0,4 ms,64K\nc,1M,3 ms,3\n";

    private final List<String> notes = new ArrayList<>();

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            128K    | RIGHT      | 128K; 128 KB; 128kib; 131072; 131,072; 131.072; 131 072 bytes; 0x20000; 0.125M; 0,125M; 2^17; 128.0K; 128K.
            1024K   | RIGHT      | 1M; 1,024K; 1.024 K; 1 megabyte
            0       | RIGHT      | 0; 0K; 0 KB; 0x0; 0.0; 00
            6.5 ms  | RIGHT      | 6.5; 6,5; 6.50ms; 6500 µs; 6,500 us; 0.0065 s; 6.5 MS; 6.5 milliseconds; 6.5 msec; ６．５
            6.67 ms | RIGHT      | 6.67; 6.667; 6.6666
            0 ms    | RIGHT      | 0; 0 ms
            fails   | RIGHT      | Fails; FAILED; out of memory; none; doesn't fit; -1
            128K    | WRONG      | 127K; 131071; 0; fails; 128M
            6.5 ms  | WRONG      | 6.4; 6.51; 6.5 s; 65; never
            fails   | WRONG      | 0; 128K; 3 ms
            128K    | NO_UNIT    | 128
            128K    | UNREADABLE | 128K or 256K; 3 ms; ?; 128Q; -
            6.5 ms  | UNREADABLE | 06. May; 6.5K; 13/2; ms
            fails   | UNREADABLE | no idea
            """)
    void anAnswerIsJudgedInAnySpelling(String right, Value.Verdict verdict, String spellings) {
        assertThat(spellings.split("; "))
                .allSatisfy(given -> assertThat(Value.of(right).orElseThrow().judge(given))
                        .as(given)
                        .isEqualTo(verdict));
    }

    @Test
    void marksComeInTheKeysOrderWithPartialCreditAndEveryDoubtIsNamed() throws IOException {
        Gradebook gradebook = mark("""
                Homework 1

                Timestamp;ID;Who;LAST;Time;Size
                today;1;=B;64;4,0;0
                today;2;7;fail;soon;131072
                today;3;d;1;1;1
                """);
        assertThat(gradebook.table())
                .containsExactly(
                        List.of("id", "score", "outOf"),
                        List.of("007", "3", "4"),
                        List.of("=b", "3", "4"),
                        List.of("c", "0", "4"));
        assertThat(notes.stream().map(note -> note.replace(folder + File.separator, "")))
                .containsExactly(
                        "a.csv:5: 007's time, 'soon', is unreadable, and scores nothing until it is corrected. The key has 6.5 ms.",
                        "a.csv:4: =b's last, '64', has no unit, so it is read as bytes and scores nothing. The key has 64K.",
                        "a.csv:6: 'd' is unknown: the key has no such id, so this row is not marked.",
                        "Answers are missing for 1 student, who gets 0: c.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            id,size,time/c,1M,3                      | :1: it has no column for 'last'
            id,size,time,last,Size/c,1,1,1,1         | :1: 'size' heads 2 columns
            id,size,time,last/c,1,1,1/C,2,2,2        | :3: the id 'C' is repeated
            id,partner,size,time,last/c,007,1,1,1    | :1: the id is ambiguous: it could be in 'id' and 'partner'
            id,size,time,last/007,128K,6,5,fails     | :2: this row has more cells than the header
            id,size,time,last/c,1,1,1/,2,2,2         | :3: this row has no id under 'id'
            """)
    void aTableThatCouldBeMismarkedIsRefused(String rows, String message) {
        assertThatThrownBy(() -> mark(rows.replace('/', '\n'))).hasMessageContaining(message);
    }

    @Test
    void answersInPlaceOfTheKeyAreRefused() throws IOException {
        Path blank = Files.writeString(folder.resolve("answers.csv"), "id,size\ns1,\n");
        assertThatThrownBy(() -> Key.read(blank, notes::add)).hasMessageContaining("is this the key");
    }

    @Test
    void aColumnOfRemarksInTheKeyAndOneThatNobodyAnsweredAreNamed() throws IOException {
        Path key = Files.writeString(folder.resolve("key.csv"), "id,size,time,Remarks\n1001,1K,2 ms,checked\n");
        Path answers = Files.writeString(folder.resolve("a.csv"), "id;size;time\n1.001;1024;\n");
        assertThat(Gradebook.mark(key, answers, Optional.empty(), notes::add).table())
                .endsWith(List.of("1001", "1", "2"));
        assertThat(notes).hasSize(2).first().asString().contains("no answers under 'Remarks'");
        assertThat(notes).last().asString().contains("Nobody has an answer under time");
    }

    private Gradebook mark(String answers) throws IOException {
        return Gradebook.mark(
                Files.writeString(folder.resolve("key.csv"), KEY),
                Files.writeString(folder.resolve("a.csv"), answers),
                Optional.empty(),
                notes::add);
    }
}
