package org.splitswap.course.homework.marking;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.base.BadInputException;

class RosterTest {
    private static final List<Student> TWO =
            List.of(new Student("s001", "Student One"), new Student("s002", "Stüdent Two"));

    private final List<String> notes = new ArrayList<>();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,name\ns001,Student One\ns002,Stüdent Two\n",
                "\uFEFFSTUDENT ID;Full Name\r\ns001;Student One\r\n;\r\n\r\n s002 ;\"Stüdent Two\"\r\n",
                "sep=;\nName;Student No.\nStudent One;s001\nStüdent Two;s002",
                "Operating Systems, autumn\nName\tCS 101\n\nMatrikelnummer\tVorname\tName\ns001\tStudent\tOne\ns002\tStüdent\tTwo\nTotal: 2\n",
                "\"First name\",\"Last name\",\"ID number\",\"Email address\",Groups\nStudent,One,s001,a@example.org,\"A, B\"\nStüdent,Two,s002,b@example.org,\n",
                "First name,Surname,ID number,Username,Email address\nStudent,One,,s001,a@example.org\nStüdent,Two,,s002,b@example.org\n",
                "Identifier,Full name,Email address,Status\nParticipant 7,Student One,s001,\"No\nsubmission\"\nParticipant 9,Stüdent Two,s002,\n",
                "id,name,,\n=\"s001\",Student One,,\nid,name,,\ns002,Stüdent\u00a0Two,,\n"
            })
    void isReadAsItIsSaved(String text) throws IOException {
        assertThat(read(text).students()).isEqualTo(TWO);
    }

    @Test
    void utf16IsReadByItsMark() throws IOException {
        Path file = Files.writeString(
                folder.resolve("r.txt"),
                "id\tname\r\ns001\tStudent One\r\ns002\tStüdent Two\r\n",
                StandardCharsets.UTF_16);
        assertThat(Roster.read(file, Optional.empty(), notes::add).students()).isEqualTo(TWO);
    }

    @Test
    void canvasLosesItsOwnRowsAndMayBeAskedForAnotherId() throws IOException {
        Roster roster = read("""
                Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (12)
                ,,,,,Manual Posting
                    Points Possible,,,,,10.00
                "One, Student",101,s001,one,CS 1,9
                "Student, Test",999,,a1b2,CS 1,
                """);
        assertThat(roster.students()).containsExactly(new Student("101", "One, Student"));
        assertThat(notes).singleElement().asString().endsWith("r.csv:5: Canvas's test student is left out.");
        assertThat(Roster.read(roster.file(), Optional.of("sis user id"), notes::add)
                        .students())
                .containsExactly(new Student("s001", "One, Student"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ID,Student ID/1,s1/2,s2        | :1: the id is ambiguous: it could be in 'ID' and 'Student ID'
            s001,Student One/s002,Two      | :1: no column is plainly the students' id among 's001' and 'Student One'
            id/s1/s2/S1                    | :4: the id 'S1' is repeated: it is also on line 2, as 's1'
            id/007/7                       | :3: the id '7' is repeated
            id,name/s1,One/,Student Two    | :3: Student Two has no id under 'id'
            id/1.23457E+11                 | :2: a spreadsheet has shortened the id
            name,id/One, Student,s1        | :2: this row has more cells than the header
            id,name                        | :1: there is no student below this header
            /                              | there is no table in it
            """)
    void whatIsUnclearIsNamed(String rows, String message) {
        assertThatThrownBy(() -> read(rows.replace('/', '\n')))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void anotherEncodingIsRefusedAndNotGarbled() throws IOException {
        Path file = Files.writeString(folder.resolve("r.csv"), "id,name\ns1,Stüdent\n", StandardCharsets.ISO_8859_1);
        assertThatThrownBy(() -> Roster.read(file, Optional.empty(), notes::add))
                .hasMessageContaining(":2: this is not UTF-8");
    }

    @Test
    void anIdIsNeverAPath() {
        List<String> ids = List.of(
                "../x",
                "..\\x",
                "/x",
                "x/",
                "..",
                ".x",
                "-x",
                "CON",
                "nul.a",
                "a:b",
                "a?b",
                "é",
                "è",
                "学生",
                "x".repeat(300),
                "x".repeat(301));
        assertThat(ids.stream().map(id -> new Student(id, "").fileName()))
                .doesNotHaveDuplicates()
                .allMatch(name -> name.matches("\\w{1,60}~\\w{8}"));
        assertThat(new Student("student.1@example.org", "").fileName()).isEqualTo("student.1@example.org");
    }

    private Roster read(String text) throws IOException {
        return Roster.read(Files.writeString(folder.resolve("r.csv"), text), Optional.empty(), notes::add);
    }
}
