package org.splitswap.ui.control;

import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.geometry.VPos;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Region;
import javafx.scene.paint.Color;
import javafx.scene.text.Text;
import javafx.scene.text.TextAlignment;
import org.splitswap.show.figure.draw.Palette;

/** A text area with line numbers, one line of which can be marked. */
public final class CodeArea extends Region {
    public final TextArea area = Controls.named("scenario-text", new TextArea());
    private final Canvas overlay = new Canvas();
    private int markedLine;
    private Palette palette = Palette.LIGHT;

    public CodeArea() {
        getStyleClass().add("code");
        overlay.setMouseTransparent(true);
        getChildren().addAll(area, overlay);
        Stream.of(area.textProperty(), area.scrollTopProperty(), area.scrollLeftProperty())
                .forEach(property -> property.subscribe(this::requestLayout));
        // YAML allows no tabs, so the key indents with spaces. Shift+Tab still leaves the text.
        area.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (new KeyCodeCombination(KeyCode.TAB).match(event)) {
                area.replaceSelection("  ");
                event.consume();
            }
        });
    }

    public void setPalette(Palette newPalette) {
        if (palette != newPalette) {
            palette = newPalette;
            requestLayout();
        }
    }

    /** Marks a line, counting from 1, or none for 0. */
    public void mark(int line) {
        markedLine = line;
        requestLayout();
    }

    /** Puts the caret at the start of the marked line. */
    public void goToMark() {
        area.requestFocus();
        area.positionCaret(area.getText()
                .lines()
                .limit(Math.max(0, markedLine - 1))
                .mapToInt(line -> line.length() + 1)
                .sum());
    }

    @Override
    protected void layoutChildren() {
        double gutter = area.getFont().getSize() * 3.6;
        area.resizeRelocate(gutter, 0, getWidth() - gutter, getHeight());
        area.layout();
        overlay.setWidth(getWidth());
        overlay.setHeight(getHeight());
        GraphicsContext graphics = overlay.getGraphicsContext2D();
        graphics.clearRect(0, 0, getWidth(), getHeight());
        if (area.lookup(".text") instanceof Text text) {
            paint(graphics, text, gutter);
        }
    }

    /** The lines do not wrap and are all as tall, so the text's own box says where each is. */
    private void paint(GraphicsContext graphics, Text text, double gutter) {
        Bounds box = sceneToLocal(text.localToScene(text.getLayoutBounds()));
        int lines = area.getParagraphs().size();
        double height = Math.max(1, box.getHeight() / lines);
        graphics.setFont(area.getFont());
        graphics.setTextAlign(TextAlignment.RIGHT);
        graphics.setTextBaseline(VPos.CENTER);
        for (int line = (int) Math.max(0, -box.getMinY() / height);
                line < lines && box.getMinY() + line * height < getHeight();
                line++) {
            double y = box.getMinY() + line * height;
            boolean marked = line + 1 == Math.min(markedLine, lines);
            Color alert = CanvasPainter.color(palette.alert());
            if (marked) {
                graphics.setFill(alert.deriveColor(0, 1, 1, 0.15));
                graphics.fillRect(0, y, getWidth(), height);
            }
            graphics.setFill(marked ? alert : CanvasPainter.color(palette.muted()));
            graphics.fillText((marked ? "!" : "") + (line + 1), gutter - 6, y + height / 2);
        }
    }
}
