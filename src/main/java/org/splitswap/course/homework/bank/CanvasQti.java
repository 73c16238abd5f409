package org.splitswap.course.homework.bank;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.splitswap.base.WholeFile;
import org.splitswap.course.homework.problem.Answer;
import org.splitswap.course.homework.problem.Problem;
import org.splitswap.course.homework.problem.Unit;

/**
 * QTI 1.2 in the form that Canvas itself exports: a quiz with one group, from which each student gets one question with several
 * blanks. Canvas compares a blank as text, so each lists the usual spellings of its number.
 */
final class CanvasQti implements Bank<CanvasQti.Item> {
    private static final String PICTURES = "pictures/";
    private static final String QUIZ = "quiz.xml";

    /** A problem as a question, and the pictures that it shows. */
    record Item(String ident, int marks, Xml xml, Map<String, byte[]> pictures) {}

    @Override
    public Item question(Problem problem, int number) {
        List<Answer> answers = problem.answers();
        Html question = Html.question(problem, PICTURES, answer -> "[" + blank(answers.indexOf(answer)) + "]");
        // Canvas saves no comment over 5K, so it gets the answers with their reasons and the diagram, and no more
        // working.
        Html solution = Html.of(problem.solution().subList(0, 2), PICTURES);
        String ident = ident(number + question.text());
        Xml scoring = Xml.of(
                        "resprocessing",
                        Xml.of(
                                "outcomes",
                                Xml.of("decvar")
                                        .with(
                                                "maxvalue",
                                                "100",
                                                "minvalue",
                                                "0",
                                                "varname",
                                                "SCORE",
                                                "vartype",
                                                "Decimal")),
                        Xml.of(
                                        "respcondition",
                                        Xml.of("conditionvar", Xml.of("other")),
                                        Xml.of("displayfeedback")
                                                .with("feedbacktype", "Response", "linkrefid", "general_fb"))
                                .with("continue", "Yes"))
                .and(IntStream.range(0, answers.size()).mapToObj(index -> condition(index, answers.size())));
        Xml xml = Xml.of(
                        "item",
                        Xml.of(
                                "itemmetadata",
                                Xml.of(
                                        "qtimetadata",
                                        field("question_type", "fill_in_multiple_blanks_question"),
                                        field("points_possible", problem.marks()))),
                        Xml.of("presentation", material(question))
                                .and(IntStream.range(0, answers.size())
                                        .mapToObj(index -> response(index, answers.get(index)))),
                        scoring,
                        Xml.of("itemfeedback", Xml.of("flow_mat", material(solution)))
                                .with("ident", "general_fb"))
                .with("ident", ident, "title", problem.title());
        Map<String, byte[]> pictures = new LinkedHashMap<>(question.pictures());
        pictures.putAll(solution.pictures());
        return new Item(ident, problem.marks(), xml, pictures);
    }

    @Override
    public WholeFile.Content file(String title, List<Item> items) {
        // Canvas takes an ident that it has seen for a new version of that quiz.
        String ident = ident(items.stream().map(Item::ident).collect(Collectors.joining()));
        Map<String, byte[]> pictures = new LinkedHashMap<>();
        items.forEach(item -> item.pictures().forEach((name, png) -> pictures.put(PICTURES + name, png)));
        return out -> {
            ZipOutputStream zip = new ZipOutputStream(out);
            zip.putNextEntry(new ZipEntry("imsmanifest.xml"));
            manifest(ident, List.copyOf(pictures.keySet())).write(zip);
            zip.putNextEntry(new ZipEntry(QUIZ));
            quiz(ident, title, items).write(zip);
            for (Map.Entry<String, byte[]> picture : pictures.entrySet()) {
                zip.putNextEntry(new ZipEntry(picture.getKey()));
                zip.write(picture.getValue());
            }
            zip.close();
        };
    }

    @Override
    public List<String> caveats(List<Problem> problems) {
        return problems.get(0).answers().stream().map(Answer::marks).distinct().count() > 1
                ? List.of(
                        "Canvas shares a question's points evenly among its blanks, so only the total of your marks is kept.")
                : List.of();
    }

    private static Xml quiz(String ident, String title, List<Item> items) {
        int points = items.stream().mapToInt(Item::marks).max().orElseThrow();
        Xml pickOne = Xml.of(
                "selection_ordering",
                Xml.of(
                        "selection",
                        Xml.text("selection_number", 1),
                        Xml.of("selection_extension", Xml.text("points_per_item", points))));
        Xml group = Xml.of("section", pickOne)
                .with("ident", ident + "_group", "title", title)
                .and(items.stream().map(Item::xml));
        return Xml.of(
                        "questestinterop",
                        Xml.of("assessment", Xml.of("section", group).with("ident", "root_section"))
                                .with("ident", ident, "title", title))
                .with("xmlns", "http://www.imsglobal.org/xsd/ims_qtiasiv1p2");
    }

    private static Xml manifest(String ident, List<String> pictures) {
        Xml resources = Xml.of("resources", resource(ident, "imsqti_xmlv1p2", QUIZ))
                .and(IntStream.range(0, pictures.size())
                        .mapToObj(index -> resource(ident + "_picture" + index, "webcontent", pictures.get(index))));
        return Xml.of(
                        "manifest",
                        Xml.of("metadata", Xml.text("schema", "IMS Content"), Xml.text("schemaversion", "1.1.3")),
                        Xml.of("organizations"),
                        resources)
                .with("identifier", ident + "_manifest", "xmlns", "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1");
    }

    private static Xml resource(String ident, String type, String file) {
        return Xml.of("resource", Xml.of("file").with("href", file))
                .with("identifier", ident, "type", type, "href", file);
    }

    /** In this type of question, Canvas takes every choice for a right answer. */
    private static Xml response(int index, Answer answer) {
        List<String> spellings = spellings(answer);
        Xml choices = Xml.of("render_choice")
                .and(IntStream.range(0, spellings.size())
                        .mapToObj(spelling -> Xml.of("response_label", plain(spellings.get(spelling)))
                                .with("ident", choice(index, spelling))));
        return Xml.of("response_lid", plain(blank(index)), choices).with("ident", "response_" + blank(index));
    }

    private static Xml condition(int index, int blanks) {
        return Xml.of(
                "respcondition",
                Xml.of(
                        "conditionvar",
                        Xml.text("varequal", choice(index, 0)).with("respident", "response_" + blank(index))),
                Xml.text("setvar", String.format(Locale.ROOT, "%.2f", 100.0 / blanks))
                        .with("varname", "SCORE", "action", "Add"));
    }

    private static List<String> spellings(Answer answer) {
        Unit unit = answer.unit();
        if (answer.amount().isEmpty()) {
            return List.of(Html.NONE, unit.none());
        }
        BigDecimal number = unit.number(answer.amount().getAsLong());
        Stream<String> numbers = IntStream.rangeClosed(Math.max(0, number.scale()), unit.isTime() ? Unit.DECIMALS : 0)
                .mapToObj(decimals -> number.setScale(decimals).toPlainString())
                .flatMap(digits -> Stream.of(digits, digits.replace('.', ',')));
        List<String> units = unit == Unit.KILOBYTES || unit == Unit.MEGABYTES
                ? List.of(unit.symbol(), unit.symbol() + "B")
                : List.of(unit.symbol());
        return numbers.flatMap(digits -> Stream.concat(
                        Stream.of(digits),
                        units.stream().flatMap(symbol -> Stream.of(digits + symbol, digits + " " + symbol))))
                .map(String::strip)
                .distinct()
                .toList();
    }

    private static String blank(int index) {
        return "answer" + (index + 1);
    }

    private static String choice(int index, int spelling) {
        return Integer.toString(100 * (index + 1) + spelling);
    }

    private static Xml field(String label, Object entry) {
        return Xml.of("qtimetadatafield", Xml.text("fieldlabel", label), Xml.text("fieldentry", entry));
    }

    private static Xml material(Html html) {
        return Xml.of(
                "material",
                Xml.text("mattext", "<div>" + html.text() + "</div>").with("texttype", "text/html"));
    }

    private static Xml plain(String text) {
        return Xml.of("material", Xml.text("mattext", text).with("texttype", "text/plain"));
    }

    private static String ident(String content) {
        return "s" + UUID.nameUUIDFromBytes(content.getBytes(UTF_8)).toString().replace("-", "");
    }
}
