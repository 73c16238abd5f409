package org.splitswap.show.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.splitswap.base.Inputs;
import org.splitswap.base.Progress;
import org.splitswap.base.RightToLeft;
import org.splitswap.base.WholeFile;
import org.splitswap.show.export.paint.Page;
import org.splitswap.show.export.paint.PdfPainter;
import org.splitswap.show.figure.draw.Figure;
import org.splitswap.show.figure.paper.Handout;
import org.splitswap.show.figure.paper.HandoutPages;

/** Writes a handout as Markdown or PDF. */
public final class Handouts {
    /** A diagram in Markdown is about this many characters wide. */
    private static final int DIAGRAM_CHARACTERS = 64;

    private Handouts() {}

    /** Writes PDF if the name ends so, and otherwise Markdown. */
    public static void write(Handout handout, Path file, Progress progress) {
        if (!Inputs.hasEnding(file, ".pdf")) {
            WholeFile.write(file, out -> out.write(markdown(handout).getBytes(UTF_8)));
            return;
        }
        progress.report("Laying out the pages", Progress.UNKNOWN);
        List<Page> pages = pages(handout);
        Iterable<Page> watched = () -> IntStream.range(0, pages.size())
                .mapToObj(index -> {
                    progress.report("Writing the pages", (double) index / pages.size());
                    return pages.get(index);
                })
                .iterator();
        WholeFile.write(file, out -> PdfPainter.write(watched, HandoutPages.WIDTH_POINTS, out));
    }

    public static byte[] pdf(Handout handout) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            PdfPainter.write(pages(handout), HandoutPages.WIDTH_POINTS, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    public static List<Page> pages(Handout handout) {
        return HandoutPages.of(handout).stream()
                .map(page -> Page.plain(handout.title(), page, HandoutPages.PALETTE))
                .toList();
    }

    /** A diagram by itself. */
    public static Page picture(Handout.Strips strips) {
        Figure figure = HandoutPages.picture(strips);
        return Page.plain("", figure, HandoutPages.PALETTE)
                .withFrame(figure.ink().inset(-6, -6));
    }

    public static String markdown(Handout handout) {
        return handout.items().stream().map(Handouts::markdown).collect(Collectors.joining("\n\n", "", "\n"));
    }

    private static String markdown(Handout.Item item) {
        if (item instanceof Handout.Title title) {
            return "# " + escaped(title.text());
        }
        if (item instanceof Handout.Heading heading) {
            return "## " + escaped(heading.text());
        }
        if (item instanceof Handout.Words words) {
            return escaped(words.text());
        }
        if (item instanceof Handout.Table table) {
            List<String> lines = table.rows().stream()
                    .map(row -> row.stream().map(Handouts::escaped).collect(Collectors.joining(" | ", "| ", " |")))
                    .collect(Collectors.toCollection(ArrayList::new));
            lines.add(1, "|---".repeat(table.rows().get(0).size()) + "|");
            return String.join("\n", lines);
        }
        return diagram((Handout.Strips) item);
    }

    /** An indented block, which no name can end. */
    private static String diagram(Handout.Strips strips) {
        int perCell = Math.max(1, DIAGRAM_CHARACTERS / strips.cells());
        int width = perCell * strips.cells();
        int names = strips.rows().stream()
                        .mapToInt(row -> row.name().length())
                        .max()
                        .orElse(0)
                + 1;
        LongToIntFunction column = at -> (int) Math.min(width, Math.round(strips.place(at) * perCell));
        StringBuilder ruler = new StringBuilder();
        for (int cell = 0; cell <= strips.cells(); cell += strips.cellsPerTick()) {
            if (cell * perCell >= ruler.length()) {
                ruler.append(" ".repeat(cell * perCell - ruler.length()))
                        .append(strips.tick().apply(strips.edges().get(cell)))
                        .append(' ');
            }
        }
        List<String> lines =
                new ArrayList<>(List.of(" ".repeat(names) + ruler.toString().stripTrailing()));
        for (Handout.Strip strip : strips.rows()) {
            StringBuilder row =
                    new StringBuilder(("." + " ".repeat(perCell - 1)).repeat(strips.cells()) + "|").replace(0, 1, "|");
            for (Handout.Bar bar : strip.bars()) {
                int from = column.applyAsInt(bar.from());
                int to = column.applyAsInt(bar.to());
                row.replace(
                        from,
                        to + 1,
                        ("|" + bar.name() + (bar.free() ? " " : "=").repeat(width)).substring(0, to - from) + "|");
            }
            lines.add(strip.name() + " ".repeat(names - strip.name().length()) + row);
        }
        return lines.stream()
                .map(line -> "    " + RightToLeft.isolateIn(line.replaceAll("\\p{Cc}", " ")))
                .collect(Collectors.joining("\n"));
    }

    private static String escaped(String text) {
        return RightToLeft.isolateIn(text)
                .replaceAll("\\p{Cc}", " ")
                .replaceAll("[\\\\`*\\[\\]<>&|#~]|_(?!_)(?<!__)|^[-+=]", "\\\\$0");
    }
}
