package org.splitswap.ui.control;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.animation.AnimationTimer;
import javafx.beans.binding.DoubleExpression;
import javafx.scene.AccessibleAttribute;
import javafx.scene.AccessibleRole;
import javafx.scene.Cursor;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import org.splitswap.base.RightToLeft;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Figure;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.ui.model.Playback;

/** Shows a figure. A change marks it dirty; it is painted once a pulse, and never when idle. */
public final class FigureCanvas extends Region {
    /** Draws a figure into an area, in the figure's own units. */
    @FunctionalInterface
    public interface Drawer {
        void draw(Sketch sketch, Rect area, Viewpoint viewpoint);
    }

    /** A place of the pointer, in the figure's units, and what is there. */
    public record Pointer(double x, double y, Optional<Figure.Spot> spot) {
        public Target target() {
            return spot.map(Figure.Spot::target).orElse(Target.none());
        }
    }

    /** Room for outlines that reach just past a figure's area. */
    private static final double EDGE = 3;

    private static final int SPOTS_SPOKEN = 80;

    private static final String KEYS_HINT = "↓ and ↑ go through the parts of this picture, and explain each.";

    private final Region ring = Controls.styled(new Region(), "explained");
    /** The place, in reading order, of the part that the arrow keys have come to. */
    private int explained = -1;

    private final Canvas canvas = new Canvas();
    private final Label tip = Controls.styled(new Label(), "tip");
    private final Playback playback;
    private final DoubleExpression scale;
    private final Drawer drawer;
    private Function<Pointer, Optional<String>> tips =
            pointer -> pointer.spot().map(spot -> spot.tip().get());
    private Figure figure = new Sketch().finish(0, 0);
    private final AnimationTimer nextPulse = new AnimationTimer() {
        @Override
        public void handle(long now) {
            paint();
        }
    };

    /** It is repainted whenever what {@code dependsOn} makes of the look changes. */
    public FigureCanvas(
            Playback playback, DoubleExpression scale, Function<Viewpoint, Object> dependsOn, Drawer drawer) {
        this.playback = playback;
        this.scale = scale;
        this.drawer = drawer;
        tip.setMouseTransparent(true);
        tip.setMnemonicParsing(false);
        tip.setVisible(false);
        ring.setMouseTransparent(true);
        ring.setVisible(false);
        tip.visibleProperty().addListener((property, old, now) -> ring.setVisible(false));
        getChildren().addAll(canvas, ring, tip);
        setAccessibleRole(AccessibleRole.IMAGE_VIEW);
        setFocusTraversable(true);
        setMinSize(0, 0);
        setPrefSize(100, 100);
        playback.viewpoint().addListener((property, old, now) -> {
            if (!old.map(dependsOn).equals(now.map(dependsOn))) {
                repaint();
            }
        });
        scale.addListener((property, old, now) -> repaint());
        sceneProperty().addListener((property, old, now) -> repaint());
        addEventHandler(MouseEvent.MOUSE_MOVED, this::showTip);
        addEventHandler(MouseEvent.MOUSE_EXITED, event -> tip.setVisible(false));
        addEventHandler(KeyEvent.KEY_PRESSED, this::explainByKey);
        focusVisibleProperty().addListener((property, old, byKeyboard) -> {
            explained = -1;
            showTip(Optional.of(KEYS_HINT).filter(hint -> byKeyboard), new Rect(0, 0, 0, 0));
        });
    }

    public void setTips(Function<Pointer, Optional<String>> newTips) {
        tips = newTips;
    }

    public void repaint() {
        tip.setVisible(false);
        nextPulse.start();
    }

    public Figure figure() {
        return figure;
    }

    public Rect area() {
        return new Rect(0, 0, getWidth() / scale.get(), getHeight() / scale.get()).inset(EDGE, EDGE);
    }

    public Pointer pointer(double x, double y) {
        return new Pointer(x / scale.get(), y / scale.get(), figure.spotAt(x / scale.get(), y / scale.get()));
    }

    /** Handles a click with the main button that was not the end of a drag. */
    public void onClick(BiConsumer<Pointer, MouseEvent> handler) {
        addEventHandler(MouseEvent.MOUSE_CLICKED, event -> {
            if (event.getButton() == MouseButton.PRIMARY && event.isStillSincePress()) {
                requestFocus();
                handler.accept(pointer(event.getX(), event.getY()), event);
            }
        });
    }

    /** A screen reader gets what the pointer would: the words of every part. */
    @Override
    public Object queryAccessibleAttribute(AccessibleAttribute attribute, Object... parameters) {
        return attribute != AccessibleAttribute.TEXT
                ? super.queryAccessibleAttribute(attribute, parameters)
                : Stream.concat(
                                Stream.ofNullable(getAccessibleText()),
                                figure.spots().stream()
                                        .limit(SPOTS_SPOKEN)
                                        .map(spot -> spot.tip().get()))
                        .distinct()
                        .collect(Collectors.joining(".\n"));
    }

    @Override
    protected void layoutChildren() {
        if (canvas.getWidth() != getWidth() || canvas.getHeight() != getHeight()) {
            canvas.setWidth(getWidth());
            canvas.setHeight(getHeight());
            paint();
        }
    }

    private void paint() {
        nextPulse.stop();
        Sketch sketch = new Sketch();
        Rect area = area();
        if (getScene() != null && area.width() > 200 && area.height() > 40) {
            playback.viewpoint().get().ifPresent(viewpoint -> drawer.draw(sketch, area, viewpoint));
        }
        figure = sketch.finish(getWidth() / scale.get(), getHeight() / scale.get());
        GraphicsContext graphics = canvas.getGraphicsContext2D();
        graphics.setTransform(1, 0, 0, 1, 0, 0);
        graphics.clearRect(0, 0, canvas.getWidth(), canvas.getHeight());
        graphics.scale(scale.get(), scale.get());
        figure.paint(new CanvasPainter(graphics));
    }

    private void showTip(MouseEvent event) {
        Pointer pointer = pointer(event.getX(), event.getY());
        ring.setVisible(false);
        setCursor(pointer.target().equals(Target.none()) ? Cursor.DEFAULT : Cursor.HAND);
        showTip(tips.apply(pointer), new Rect(event.getX() + 12, event.getY() - 6, 0, 22));
    }

    /** The keyboard gets what the pointer would. */
    private void explainByKey(KeyEvent event) {
        int direction = event.getCode() == KeyCode.DOWN ? 1 : event.getCode() == KeyCode.UP ? -1 : 0;
        List<Figure.Spot> spots = direction == 0 ? List.of() : figure.inReadingOrder();
        if (spots.isEmpty()) {
            return;
        }
        event.consume();
        explained = Math.floorMod((explained < 0 && direction < 0 ? 0 : explained) + direction, spots.size());
        Rect part = spots.get(explained).rect();
        Rect box = new Rect(
                part.x() * scale.get(),
                part.y() * scale.get(),
                part.width() * scale.get(),
                part.height() * scale.get());
        showTip(Optional.of(spots.get(explained).tip().get()), box);
        ring.resizeRelocate(box.x(), box.y(), box.width(), box.height());
        ring.setVisible(true);
    }

    /** Below a place or, if there is no room, above it. */
    private void showTip(Optional<String> words, Rect place) {
        tip.setVisible(words.isPresent());
        words.ifPresent(text -> {
            tip.setText(RightToLeft.isolateIn(text));
            tip.applyCss();
            double width = Math.min(tip.prefWidth(-1), Math.min(getWidth(), 420 * scale.get()));
            double height = tip.prefHeight(width);
            double below = place.bottom() + 4;
            double y = below + height <= getHeight() ? below : Math.max(0, place.y() - height - 4);
            tip.resizeRelocate(Math.max(0, Math.min(place.x(), getWidth() - width)), y, width, height);
        });
    }
}
