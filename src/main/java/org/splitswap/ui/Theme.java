package org.splitswap.ui;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerLight;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import javafx.application.Application;
import javafx.scene.text.Font;
import org.splitswap.figure.Typeface;

/** The window's stylesheets and font. */
final class Theme {
    private Theme() {}

    static void install() {
        for (boolean bold : List.of(false, true)) {
            try (InputStream font = Typeface.open(bold)) {
                Font.loadFont(font, Typeface.BODY.size());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        Application.setUserAgentStylesheet(new PrimerLight().getUserAgentStylesheet());
    }

    static String stylesheet() {
        return requireNonNull(Theme.class.getResource("window.css")).toExternalForm();
    }
}
