package org.splitswap.ui.code;

import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.beans.binding.Bindings;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.css.PseudoClass;
import javafx.geometry.BoundingBox;
import javafx.scene.Node;
import javafx.scene.control.IndexRange;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import javafx.util.Duration;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.event.MouseOverTextEvent;
import org.fxmisc.richtext.model.StyleSpansBuilder;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Keywords;
import org.splitswap.runtime.lang.Highlighter;
import org.splitswap.runtime.lang.SourceException;
import org.splitswap.show.code.Listing;
import org.splitswap.ui.control.Controls;

/**
 * Source text in colour, with line numbers and marked lines, to read or to edit. It knows no language but through its
 * {@link Syntax}, and nothing of runs. Lines count from 1.
 */
public final class CodeEditor extends StackPane {
    /** Colouring takes a pass over the whole text at every key, so a longer text stays plain. */
    private static final int LONGEST_COLOURED = 100_000;

    /** So many lines stay in view around one that is revealed. */
    private static final int CONTEXT_LINES = 2;

    /** Longer than the gap between two keys, and too short to wait for. */
    private static final Duration PAUSE = Duration.millis(350);

    private static final int TIP_DELAY_MILLIS = 400;

    private final TypingArea area = new TypingArea();
    private final StringProperty text = new SimpleStringProperty("");
    private final Tooltip tip = Controls.tooltip("");

    /** Changes whenever a gutter may have to. */
    private final IntegerProperty version = new SimpleIntegerProperty();

    private Syntax syntax;
    private Optional<Listing> listing = Optional.empty();
    private boolean isDiff;
    private Map<LineMark, Set<Integer>> marks = Map.of();
    private Map<Integer, LineNote> notes = Map.of();
    private int longestNote;
    private Optional<BadInputException> problem = Optional.empty();
    private IntConsumer gutterClicked = line -> {};

    private CodeEditor(String id, String name, Syntax syntax) {
        this.syntax = syntax;
        getStyleClass().add("code-editor");
        setMinSize(0, 0);
        area.setId(id);
        area.setAccessibleText(name);
        area.setEditable(false);
        area.setWrapText(true);
        area.setParagraphGraphicFactory(this::gutter);
        getChildren().add(new VirtualizedScrollPane<>(area));
        area.plainTextChanges().subscribe(change -> {
            text.set(area.getText());
            colour();
            markRows();
        });
        text.subscribe(now -> {
            if (!now.equals(area.getText())) {
                area.replaceText(now);
                area.getUndoManager().forgetHistory();
                area.moveTo(0);
                area.showParagraphAtTop(0);
            }
        });
        area.setMouseOverTextDelay(java.time.Duration.ofMillis(TIP_DELAY_MILLIS));
        area.addEventHandler(MouseOverTextEvent.MOUSE_OVER_TEXT_BEGIN, this::showTip);
        area.addEventHandler(MouseOverTextEvent.MOUSE_OVER_TEXT_END, event -> tip.hide());
        area.addEventFilter(KeyEvent.ANY, event -> tip.hide());
    }

    /** An editor of a text. Setting the text from outside starts its undo history afresh. */
    public static CodeEditor editing(String id, String name, Syntax syntax, StringProperty text) {
        CodeEditor editor = new CodeEditor(id, name, syntax);
        editor.text.bindBidirectional(text);
        editor.area.allowTyping(syntax.indentation());
        return editor;
    }

    /** An editor that only shows listings, and leaves every key to the window. */
    public static CodeEditor reading(String id, String name) {
        return new CodeEditor(id, name, Syntax.kernel());
    }

    /** Shows a listing. Its lines keep their own numbers, whatever rows a diff adds. */
    public void show(Listing shown, Syntax newSyntax) {
        syntax = newSyntax;
        listing = Optional.of(shown);
        isDiff = shown.hasChanges();
        text.set(shown.text());
        markRows();
    }

    /** Replaces all marks but that of the problem. */
    public void mark(Map<LineMark, Set<Integer>> lines) {
        if (!lines.equals(marks)) {
            marks = lines;
            markRows();
        }
    }

    /** Replaces the notes beside the lines. */
    public void annotate(Map<Integer, LineNote> byLine) {
        int longest = byLine.values().stream()
                .mapToInt(note -> note.text().length())
                .max()
                .orElse(0);
        if (!byLine.equals(notes) || longest != longestNote) {
            notes = byLine;
            longestNote = longest;
            markRows();
        }
    }

    /** Takes the notes away but keeps their room, so that the text stays put when the user starts to type. */
    public void blankNotes() {
        if (!notes.isEmpty()) {
            notes = Map.of();
            markRows();
        }
    }

    /** Underlines a mistake at its place or, if it has none within its line, the whole line. */
    public void setProblem(Optional<BadInputException> newProblem) {
        if (!newProblem.equals(problem)) {
            problem = newProblem;
            colour();
            markRows();
        }
    }

    public void goToProblem() {
        underlined().ifPresent(range -> area.moveTo(range.getStart()));
        area.requestFollowCaret();
        focus();
    }

    public void focus() {
        area.requestFocus();
    }

    /** Scrolls as little as it takes to show a line, and with it those others that fit in view. */
    public void reveal(int line, Collection<Integer> others) {
        revealRows(rowOf(line), others.stream().map(this::rowOf).toList());
    }

    /** The same for the rows that a diff changes, if there are any. */
    public void revealChanges() {
        List<Listing.Row> rows = listing.map(Listing::rows).orElse(List.of());
        List<Integer> changed = IntStream.range(0, rows.size())
                .filter(row -> rows.get(row).change() != Listing.Change.NONE)
                .boxed()
                .toList();
        if (!changed.isEmpty()) {
            revealRows(changed.get(changed.size() - 1), changed);
        }
    }

    private void revealRows(int row, List<Integer> others) {
        double height = lineHeight();
        int room = height == 0 ? 0 : (int) (area.getHeight() / height) - 1;
        int first = row;
        int last = row;
        for (int other : others.stream()
                .sorted(Comparator.comparingInt(at -> Math.abs(at - row)))
                .toList()) {
            if (Math.max(last, other) - Math.min(first, other) < room) {
                first = Math.min(first, other);
                last = Math.max(last, other);
            }
        }
        int context = Math.max(0, Math.min(CONTEXT_LINES, (room - (last - first) - 1) / 2));
        area.showParagraphRegion(
                row,
                new BoundingBox(0, (first - row - context) * height, 1, (last - first + 1 + 2 * context) * height));
    }

    public void showAtTop(int line) {
        area.showParagraphAtTop(rowOf(line));
    }

    public void onGutterClicked(IntConsumer withLine) {
        gutterClicked = withLine;
    }

    /** Whether the gutter shows, under the pointer, where a click would put a breakpoint. */
    public void setTakesBreakpoints(boolean takes) {
        pseudoClassStateChanged(PseudoClass.getPseudoClass("breakable"), takes);
    }

    /** Calls a listener whenever the text has changed, and then stayed the same for a moment. */
    public void onPause(Runnable listener) {
        PauseTransition pause = new PauseTransition(PAUSE);
        pause.setOnFinished(event -> listener.run());
        text.subscribe(pause::playFromStart);
    }

    /** Gives a key, such as "Shortcut+S", another meaning while the caret is here. */
    public void onKey(String key, Runnable action) {
        area.onKey(key, action);
    }

    /** Calls a listener with the caret's place in the text whenever it moves, or the focus comes or goes. */
    public void onCaret(Consumer<OptionalInt> listener) {
        Runnable tell =
                () -> listener.accept(area.isFocused() ? OptionalInt.of(area.getCaretPosition()) : OptionalInt.empty());
        area.caretPositionProperty().addListener((property, old, now) -> tell.run());
        area.focusedProperty().subscribe(tell);
    }

    /** The line that has the caret; 0 in a row that a diff adds. */
    public int caretLine() {
        return rowAt(area.getCurrentParagraph()).line();
    }

    /** Types some text, and then puts the caret so many characters back into it. */
    public void insert(String typed, int back) {
        int caret = area.getSelection().getStart() + typed.length() - back;
        area.apply(new Indentation.Edit(
                area.getSelection().getStart(), area.getSelection().getEnd(), typed, caret, caret));
        focus();
    }

    private void colour() {
        String source = text.get();
        if (!source.equals(area.getText())) {
            return; // it is about to be replaced, and coloured then
        }
        StyleSpansBuilder<Collection<String>> spans = new StyleSpansBuilder<>();
        int end = 0;
        for (Highlighter.Span span :
                source.length() > LONGEST_COLOURED ? List.<Highlighter.Span>of() : syntax.spans(source)) {
            spans.add(List.of(), span.start() - end).add(List.of(Keywords.of(span.kind())), span.end() - span.start());
            end = span.end();
        }
        area.setStyleSpans(0, spans.add(List.of(), source.length() - end).create());
        underlined()
                .ifPresent(range -> area.setStyleSpans(
                        range.getStart(),
                        area.getStyleSpans(range)
                                .mapStyles(styles -> Stream.concat(styles.stream(), Stream.of("mistake"))
                                        .toList())));
    }

    /** A mistake just past the end of its line, such as a missing semicolon, underlines the last character. */
    private Optional<IndexRange> underlined() {
        return problem.filter(mistake -> mistake.line() > 0).map(mistake -> {
            int row = rowOf(mistake.line());
            String line = area.getText(row);
            int from = line.length() - line.stripLeading().length();
            int to = line.length();
            if (mistake instanceof SourceException placed && placed.column() > 0) {
                from = Math.max(0, Math.min(placed.column(), to) - 1);
                to = Math.min(to, from + Math.max(1, placed.length()));
            }
            return new IndexRange(area.getAbsolutePosition(row, from), area.getAbsolutePosition(row, to));
        });
    }

    private void markRows() {
        for (int row = 0; row < area.getParagraphs().size(); row++) {
            List<String> styles = rowAt(row).styles();
            if (!styles.equals(List.copyOf(area.getParagraph(row).getParagraphStyle()))) {
                area.setParagraphStyle(row, styles);
            }
        }
        version.set(version.get() + 1);
    }

    private Gutter.Row rowAt(int row) {
        Listing.Row listed = listing.map(Listing::rows)
                .filter(rows -> row < rows.size())
                .map(rows -> rows.get(row))
                .orElse(new Listing.Row("", row + 1, Listing.Change.NONE));
        Set<LineMark> own = EnumSet.noneOf(LineMark.class);
        marks.forEach((mark, lines) -> {
            if (lines.contains(listed.line())) {
                own.add(mark);
            }
        });
        if (problem.filter(mistake -> mistake.line() > 0 && rowOf(mistake.line()) == row)
                .isPresent()) {
            own.add(LineMark.PROBLEM);
        }
        return new Gutter.Row(
                listed.line(),
                listed.change(),
                own,
                Math.max(2, Integer.toString(area.getParagraphs().size()).length()),
                isDiff,
                notes.getOrDefault(listed.line(), LineNote.NONE).paddedTo(longestNote));
    }

    private int rowOf(int line) {
        int row = listing.map(Listing::rows)
                .map(rows -> (int)
                        rows.stream().takeWhile(listed -> listed.line() != line).count())
                .orElse(line - 1);
        return Math.max(0, Math.min(row, area.getParagraphs().size() - 1));
    }

    private Node gutter(int row) {
        Gutter gutter = new Gutter(Bindings.createObjectBinding(() -> rowAt(row), version));
        gutter.setOnMousePressed(event -> {
            event.consume();
            if (gutter.line() > 0) {
                gutterClicked.accept(gutter.line());
            }
        });
        return gutter;
    }

    private void showTip(MouseOverTextEvent event) {
        syntax.callNamedAt(text.get(), event.getCharacterIndex()).ifPresent(call -> {
            tip.setText(Syntax.help(call));
            tip.show(
                    area,
                    event.getScreenPosition().getX(),
                    event.getScreenPosition().getY() + lineHeight());
        });
    }

    /** That of a row which does not wrap; 0 until there is one on screen. */
    private double lineHeight() {
        return area.lookupAll(".paragraph-box").stream()
                .mapToDouble(box -> box.getLayoutBounds().getHeight())
                .filter(height -> height > 0)
                .min()
                .orElse(0);
    }
}
