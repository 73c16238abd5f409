package org.splitswap.course.homework.bank;

import java.util.Base64;
import java.util.List;
import org.splitswap.base.WholeFile;
import org.splitswap.course.homework.problem.Answer;
import org.splitswap.course.homework.problem.Problem;

/** Moodle XML: a category of cloze questions, with a numerical gap for each answer and the solution as general feedback. */
final class MoodleXml implements Bank<Xml> {
    private static final String OWN_FILES = "@@PLUGINFILE@@/";

    /** Half of the last decimal that a time is asked for to. */
    private static final String TIME_TOLERANCE = "0.005";

    @Override
    public Xml question(Problem problem, int number) {
        return Xml.of(
                        "question",
                        Xml.of("name", Xml.text("text", problem.title())),
                        withFiles("questiontext", Html.question(problem, OWN_FILES, MoodleXml::gap)),
                        withFiles("generalfeedback", Html.of(problem.solution(), OWN_FILES)),
                        Xml.text("penalty", "0.3333333"),
                        Xml.text("hidden", 0))
                .with("type", "cloze");
    }

    @Override
    public WholeFile.Content file(String title, List<Xml> questions) {
        // A slash would begin a category within the category, unless it is doubled.
        Xml category = Xml.of(
                        "question",
                        Xml.of("category", Xml.text("text", "$course$/top/SplitSwap: " + title.replace("/", "//"))))
                .with("type", "category");
        return Xml.of("quiz", category).and(questions.stream())::write;
    }

    private static String gap(Answer answer) {
        return "{%s:NUMERICAL:=%s:%s}"
                .formatted(answer.marks(), Html.number(answer), answer.unit().isTime() ? TIME_TOLERANCE : "0");
    }

    private static Xml withFiles(String element, Html html) {
        return Xml.of(element, Xml.text("text", html.text()))
                .with("format", "html")
                .and(html.pictures().entrySet().stream()
                        .map(picture -> Xml.text("file", Base64.getEncoder().encodeToString(picture.getValue()))
                                .with("name", picture.getKey(), "path", "/", "encoding", "base64")));
    }
}
