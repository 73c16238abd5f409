package org.splitswap.ui.learn;

import java.nio.file.Path;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.splitswap.course.lesson.Lessons;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.guide.Navigator;

/** What a first launch offers: two things to watch, and the course. */
public final class StartPage extends VBox {
    public final VBox noticeSlot = new VBox();

    public StartPage(Navigator navigator) {
        setId("start-page");
        HBox offers = Controls.styled(
                new HBox(
                        offer(
                                "watch-buddy",
                                Feather.GIT_MERGE,
                                "Watch blocks split",
                                "See one large block of memory halved until a request fits, and merged again when it is given back.",
                                () -> navigator.open(Path.of(Lessons.BUDDY_TOUR))),
                        offer(
                                "watch-swap",
                                Feather.REPEAT,
                                "Watch buffers swap",
                                "See one picture drawn from one buffer while the next is computed in another.",
                                () -> navigator.open(Path.of(Lessons.SWAP_TOUR))),
                        offer(
                                "start-course",
                                Feather.BOOK_OPEN,
                                "Start the course",
                                "Short lessons with questions and checked exercises. They need no GPU.",
                                navigator::showLearn)),
                "offers");
        Hyperlink workbench = Controls.named("start-workbench", new Hyperlink("Or open the full workbench"));
        workbench.setOnAction(event -> navigator.showWorkbench());
        getChildren()
                .addAll(
                        Controls.wrapped("SplitSwap", "product-name"),
                        Controls.wrapped(
                                "How a program shares out a graphics card's memory and time, one step at a time.",
                                "tagline"),
                        offers,
                        workbench,
                        noticeSlot);
    }

    private static Button offer(String id, Ikon icon, String title, String words, Runnable action) {
        VBox face = Controls.styled(
                new VBox(
                        new FontIcon(icon),
                        Controls.wrapped(title, "offer-title"),
                        Controls.wrapped(words, "offer-words")),
                "offer-face");
        Button button = Controls.styled(Controls.named(id, new Button("", face)), "offer");
        button.setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
        button.setAccessibleText(title + ". " + words);
        button.setOnAction(event -> action.run());
        return button;
    }
}
