package org.splitswap.course.homework.bank;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.splitswap.base.Phrases;
import org.splitswap.base.RightToLeft;
import org.splitswap.course.homework.problem.Answer;
import org.splitswap.course.homework.problem.Ask;
import org.splitswap.course.homework.problem.Problem;
import org.splitswap.course.homework.problem.Unit;
import org.splitswap.show.export.Handouts;
import org.splitswap.show.export.paint.RasterPainter;
import org.splitswap.show.figure.paper.Handout;

/**
 * A part of a problem as HTML for a quiz.
 *
 * @param pictures the PNG files that it shows, by name
 */
record Html(String text, Map<String, byte[]> pictures) {
    /** What a student types for an answer that is no amount. A gap for a word would give that answer away. */
    static final String NONE = "-1";

    private static final int SHOWN_PIXELS = 680;
    private static final int DRAWN_PIXELS = 1_020;
    /** Canvas goes by the attributes, and Moodle by Bootstrap's classes. */
    private static final String TABLE =
            "<table border=\"1\" cellpadding=\"4\" class=\"table table-sm table-bordered w-auto\" style=\"border-collapse: collapse\">\n";

    /** The statement, a diagram to copy, and a gap for each answer. {@code folder} goes before the names of pictures. */
    static Html question(Problem problem, String folder, Function<Answer, String> gap) {
        Builder html = new Builder(folder);
        problem.statement().forEach(html::add);
        problem.scratch().stream().filter(Handout.Strips.class::isInstance).forEach(strips -> {
            html.add(new Handout.Words("Work it out on paper, in a diagram like this one."));
            html.add(strips);
        });
        boolean ofTimes =
                problem.answers().stream().anyMatch(answer -> answer.unit().isTime());
        html.add(new Handout.Words("Type a plain number in each box, with no unit and nothing between the thousands"
                + (ofTimes ? ", to at most two decimals." : ".")));
        for (Ask ask : problem.asks()) {
            html.add(new Handout.Words(ask.text(NONE)));
            html.text.append(ask.answers().stream()
                    .map(answer -> "<tr><td>%s&nbsp;</td><td>%s %s</td></tr>"
                            .formatted(
                                    escaped(answer.name()),
                                    gap.apply(answer),
                                    answer.unit() == Unit.BYTES
                                            ? "bytes"
                                            : answer.unit().symbol()))
                    .collect(Collectors.joining("\n", "<table>\n", "\n</table>\n")));
        }
        return html.finish();
    }

    static Html of(List<Handout.Item> items, String folder) {
        Builder html = new Builder(folder);
        items.forEach(html::add);
        return html.finish();
    }

    /** What belongs in an answer's gap. */
    static String number(Answer answer) {
        return answer.amount().isPresent()
                ? answer.unit().number(answer.amount().getAsLong()).toPlainString()
                : NONE;
    }

    /** Beside HTML's own signs, a brace would open a gap in Moodle and a bracket one in Canvas, which undoes entities first. */
    private static String escaped(String text) {
        return RightToLeft.isolateIn(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replace("{", "&#123;")
                .replace("[", "[&#8288;");
    }

    private static final class Builder {
        private final String folder;
        private final StringBuilder text = new StringBuilder();
        private final Map<String, byte[]> pictures = new LinkedHashMap<>();

        Builder(String folder) {
            this.folder = folder;
        }

        Html finish() {
            return new Html(text.toString(), pictures);
        }

        void add(Handout.Item item) {
            if (item instanceof Handout.Heading heading) {
                text.append("<h4>").append(escaped(heading.text())).append("</h4>\n");
            } else if (item instanceof Handout.Words words) {
                text.append("<p>").append(escaped(words.text())).append("</p>\n");
            } else if (item instanceof Handout.Table table) {
                text.append(TABLE);
                for (int row = 0; row < table.rows().size(); row++) {
                    String tag = row == 0 ? "th" : "td";
                    text.append(table.rows().get(row).stream()
                            .map(cell -> "<" + tag + ">" + escaped(cell) + "</" + tag + ">")
                            .collect(Collectors.joining("", "<tr>", "</tr>\n")));
                }
                text.append("</table>\n");
            } else {
                add((Handout.Strips) item);
            }
        }

        /** A picture is named by its content, so nobody can guess where a solution's lies. */
        private void add(Handout.Strips strips) {
            ByteArrayOutputStream png = new ByteArrayOutputStream();
            try {
                RasterPainter.writePng(RasterPainter.paint(Handouts.picture(strips), DRAWN_PIXELS), png);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            String name = UUID.nameUUIDFromBytes(png.toByteArray()) + ".png";
            pictures.put(name, png.toByteArray());
            String rows =
                    Phrases.and(strips.rows().stream().map(Handout.Strip::name).toList());
            text.append("<p><img src=\"%s\" alt=\"%s\" width=\"%s\" style=\"max-width: 100%%\"></p>\n"
                    .formatted(folder + name, escaped("A diagram with a row for " + rows), SHOWN_PIXELS));
        }
    }
}
