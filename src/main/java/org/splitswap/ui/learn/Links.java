package org.splitswap.ui.learn;

import java.util.function.Consumer;
import javafx.application.Application;
import javafx.stage.Stage;
import org.splitswap.course.lesson.Prose;
import org.splitswap.ui.guide.Navigator;

/** Follows a lesson's links: a web page opens in the browser, and anything else in the window. */
record Links(Navigator navigator) implements Consumer<Prose.Link> {
    @Override
    public void accept(Prose.Link link) {
        if (link instanceof Prose.Link.ToOpen target) {
            navigator.open(target.name());
            return;
        }
        // JavaFX offers its way to the browser only to an application.
        new Application() {
            @Override
            public void start(Stage unused) {}
        }.getHostServices().showDocument(((Prose.Link.ToWeb) link).address());
    }
}
