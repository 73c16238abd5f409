package org.splitswap.ui.control;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.stream.Stream;
import javafx.application.Application;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.DoubleExpression;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.text.Font;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Typeface;
import org.splitswap.ui.Settings;
import org.splitswap.ui.model.Display;

/** The window's stylesheets, font and sizes, which follow the user's settings and the window's size. */
public final class Theme {
    /** Everything is designed to fit this laptop's window, and grows with a larger one. */
    private static final double BASE_WIDTH = 1340;

    private static final double BASE_HEIGHT = 700;
    private static final double BASE_FONT = 13.5;

    /** The top bar needs this width at scale 1, so controls grow no further than it allows. */
    private static final double CONTROLS_WIDTH = 1200;

    private static final double PRESENTING = 1.25;

    /** The scale of what is read from the back row: sentences, lessons and figures. */
    public final DoubleExpression readingScale;

    public Theme(Scene scene, Display display) {
        Stream.of("Regular", "Bold", "Italic").forEach(Theme::loadFont);
        readingScale = Bindings.createDoubleBinding(
                () -> fit(scene)
                        * display.settings().get().textSize()
                        * (display.presenting().get() ? PRESENTING : 1),
                scene.widthProperty(),
                scene.heightProperty(),
                display.settings(),
                display.presenting());
        scene.getRoot()
                .styleProperty()
                .bind(Bindings.createStringBinding(
                        () -> fontSize(Math.min(
                                readingScale.get(),
                                Math.max(
                                        fit(scene),
                                        inSteps(Math.min(
                                                scene.getWidth() / CONTROLS_WIDTH, scene.getHeight() / 620))))),
                        readingScale,
                        scene.widthProperty(),
                        scene.heightProperty()));
        display.settings().map(Settings::theme).subscribe(palette -> {
            Application.setUserAgentStylesheet(
                    (palette == Palette.LIGHT ? new PrimerLight() : new PrimerDark()).getUserAgentStylesheet());
            scene.getStylesheets()
                    .setAll((palette == Palette.CONTRAST
                                    ? Stream.of("window.css", "code.css", "learn.css", "contrast.css")
                                    : Stream.of("window.css", "code.css", "learn.css"))
                            .map(name -> requireNonNull(Theme.class.getResource("/org/splitswap/ui/" + name))
                                    .toExternalForm())
                            .toList());
        });
    }

    public void setForReading(Node node) {
        node.styleProperty().bind(readingScale.map(scale -> fontSize(scale.doubleValue())));
    }

    public static String fontSize(double scale) {
        return "-fx-font-size: " + BASE_FONT * scale + "px";
    }

    private static double fit(Scene scene) {
        return Math.max(
                0.85, Math.min(2, inSteps(Math.min(scene.getWidth() / BASE_WIDTH, scene.getHeight() / BASE_HEIGHT))));
    }

    /** In steps of a twentieth, so that dragging the window's edge does not restyle it at every pixel. */
    private static double inSteps(double scale) {
        return Math.floor(scale * 20) / 20;
    }

    private static void loadFont(String style) {
        try (InputStream font = Typeface.open(style)) {
            Font.loadFont(font, Typeface.BODY.size());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
