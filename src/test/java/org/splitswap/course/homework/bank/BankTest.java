package org.splitswap.course.homework.bank;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitswap.base.Progress;
import org.splitswap.course.homework.Problems;
import org.splitswap.course.homework.Series;
import org.splitswap.course.homework.generate.ProblemSource;
import org.splitswap.course.homework.problem.Answer;
import org.splitswap.course.homework.problem.Problem;
import org.splitswap.course.homework.problem.ProblemKind;
import org.splitswap.run.scenario.yaml.ScenarioReader;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Reads each bank back by the paths that its platform's importer takes. */
@Tag("slow")
class BankTest {
    private static final String OWN = """
            title: "A/B <b> & \\x01"
            pool: {size: 1M, min-block: 64K}
            steps: [alloc A 100K, alloc <i> 2M]
            homework:
              text: "<script>x</script> ]]> {1:SA:=x} [answer1]"
              marks: {address: 2}
            """;

    private final List<String> notes = new ArrayList<>();

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(ProblemKind.class)
    void moodleGetsAGapForEachAnswerAndEveryPictureInItsOwnField(ProblemKind kind) throws Exception {
        Series series = series(Problems.of(kind));
        List<Element> questions = all(moodle(series), "question");
        assertThat(questions)
                .extracting(question -> question.getAttribute("type"))
                .containsExactly("category", "cloze", "cloze");
        for (int index = 0; index < 2; index++) {
            Element question = questions.get(index + 1);
            assertThat(gaps(text(all(question, "questiontext").get(0), "text")))
                    .isEqualTo(expectedGaps(series.problems().get(index)));
            for (Element field : List.of(
                    all(question, "questiontext").get(0),
                    all(question, "generalfeedback").get(0))) {
                List<Element> files = all(field, "file");
                assertThat(files.stream().map(file -> file.getAttribute("name")))
                        .isNotEmpty()
                        .hasSameElementsAs(found("src=\"@@PLUGINFILE@@/(.*?)\"", text(field, "text")));
                assertThat(ImageIO.read(new ByteArrayInputStream(
                                        Base64.getDecoder().decode(files.get(0).getTextContent())))
                                .getWidth())
                        .isEqualTo(1_020);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(ProblemKind.class)
    void canvasGetsAGroupThatPicksOneAndABlankForEachAnswer(ProblemKind kind) throws Exception {
        Series series = series(Problems.of(kind));
        try (ZipFile zip = canvas(series)) {
            List<String> listed = all(parse(zip.getInputStream(zip.getEntry("imsmanifest.xml"))), "file").stream()
                    .map(file -> file.getAttribute("href"))
                    .toList();
            assertThat(zip.stream().map(ZipEntry::getName).skip(1)).containsExactlyElementsOf(listed);
            Element quiz = parse(zip.getInputStream(zip.getEntry("quiz.xml")));
            assertThat(quiz.getTagName()).isEqualTo("questestinterop");
            assertThat(text(quiz, "selection_number")).isEqualTo("1");
            assertThat(listed).containsAll(found("src=\"(.*?)\"", quiz.getTextContent()));
            assertThat(all(quiz, "item").stream().map(item -> item.getAttribute("ident")))
                    .hasSize(2)
                    .doesNotHaveDuplicates();

            Element item = all(quiz, "item").get(0);
            Problem problem = series.problems().get(0);
            assertThat(all(item, "qtimetadatafield").stream()
                            .map(field -> text(field, "fieldlabel") + "=" + text(field, "fieldentry")))
                    .containsExactly(
                            "question_type=fill_in_multiple_blanks_question", "points_possible=" + problem.marks());
            assertThat(text(item, "mattext")).hasSizeLessThan(16_384);
            assertThat(text(all(item, "itemfeedback").get(0), "mattext"))
                    .contains("<img")
                    .hasSizeLessThan(5_120);
            List<Element> blanks = all(item, "response_lid");
            assertThat(blanks.stream().map(blank -> blank.getAttribute("ident").replace("response_", "")))
                    .hasSameSizeAs(problem.answers())
                    .containsExactlyElementsOf(found("\\[(\\w+)]", text(item, "mattext")));
            for (int index = 0; index < blanks.size(); index++) {
                Answer answer = problem.answers().get(index);
                assertThat(all(blanks.get(index), "response_label").stream().map(label -> text(label, "mattext")))
                        .startsWith(number(answer))
                        .contains(answer.text());
            }
        }
    }

    @Test
    void aLecturersWordsStayTextAndTheirMarksWeighTheGaps() throws Exception {
        Series series = series(Problems.own(ScenarioReader.read(Files.writeString(folder.resolve("own.yaml"), OWN))));
        Element bank = moodle(series);
        assertThat(text(bank, "text")).isEqualTo("$course$/top/SplitSwap: A//B <b> &  ");
        String question = text(all(bank, "questiontext").get(0), "text");
        assertThat(question).contains("&lt;script&gt;", "&lt;i&gt;").doesNotContain("<script", "<i>", "{1:SA");
        assertThat(gaps(question)).startsWith("2 0", "2 -1", "1 3");
        assertThat(notes).isEmpty();
        try (ZipFile zip = canvas(series)) {
            assertThat(text(parse(zip.getInputStream(zip.getEntry("quiz.xml"))), "mattext"))
                    .containsOnlyOnce("[answer1]");
        }
        assertThat(notes).singleElement().asString().contains("only the total of your marks is kept");
    }

    private Series series(ProblemSource source) {
        return Series.of(source, "1-2", Optional.of("word"), Progress.NONE, notes::add);
    }

    private Element moodle(Series series) throws Exception {
        series.write(folder.resolve("quiz.xml"), false, Progress.NONE, notes::add);
        return parse(new ByteArrayInputStream(Files.readAllBytes(folder.resolve("quiz.xml"))));
    }

    private ZipFile canvas(Series series) throws IOException {
        series.write(folder.resolve("quiz.zip"), false, Progress.NONE, notes::add);
        return new ZipFile(folder.resolve("quiz.zip").toFile());
    }

    /** Each gap's weight and number. A comma, which Moodle takes for a decimal point, or an exponent does not match. */
    private static List<String> gaps(String html) {
        return found("(\\{.*?})", html).stream()
                .map(gap -> gap.replaceFirst("^\\{(\\d+):NUMERICAL:=(-?[\\d.]+):0(\\.005)?}$", "$1 $2"))
                .toList();
    }

    private static List<String> expectedGaps(Problem problem) {
        return problem.answers().stream()
                .map(answer -> answer.marks() + " " + number(answer))
                .toList();
    }

    private static String number(Answer answer) {
        return answer.text().equals("fails") ? "-1" : answer.text().replaceAll("[^\\d.]", "");
    }

    private static List<String> found(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static Element parse(InputStream in) throws Exception {
        return DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(in)
                .getDocumentElement();
    }

    private static List<Element> all(Element parent, String tag) {
        NodeList nodes = parent.getElementsByTagName(tag);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(index -> (Element) nodes.item(index))
                .toList();
    }

    private static String text(Element parent, String tag) {
        return all(parent, tag).get(0).getTextContent();
    }
}
