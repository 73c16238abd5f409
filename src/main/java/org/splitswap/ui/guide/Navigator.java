package org.splitswap.ui.guide;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.splitswap.course.Deck;
import org.splitswap.course.lesson.Lessons;
import org.splitswap.run.scenario.yaml.Examples;
import org.splitswap.run.store.home.Kept;
import org.splitswap.ui.LastOpened;
import org.splitswap.ui.Settings;
import org.splitswap.ui.model.Models;
import org.splitswap.ui.model.ShownCard;

/** Which page fills the window, and where the next launch takes up. */
public final class Navigator {
    /** What can fill the window. */
    public enum Page {
        /** The three offers of a first launch. */
        START,
        /** The tracks and the exercises. */
        LEARN,
        /** A run's views, with a lesson beside them or the full workbench. */
        VIEWS
    }

    private final Models models;
    private final Kept<LastOpened> last;
    private final ReadOnlyObjectWrapper<Page> page = new ReadOnlyObjectWrapper<>(Page.VIEWS);

    Navigator(Models models, LessonExercise exercise) {
        this.models = models;
        last = models.home().lastOpened();
        // Whatever is opened, by a key or a drop too, is to be seen.
        models.workbench().activity().subscribe((old, now) -> {
            if (old.isEmpty() && now.isPresent()) {
                page.set(Page.VIEWS);
            }
        });
        page.subscribe((old, now) -> last.update(place -> place.withLearning(now == Page.LEARN)));
        models.tutor().shownCard().subscribe((old, now) -> {
            lessonOf(now).ifPresent(this::opened);
            if (now.filter(ShownCard::finished).isPresent()) {
                last.update(place -> LastOpened.NOTHING.withLearning(true));
            }
        });
        models.coach()
                .shown()
                .map(open -> open.map(one -> Path.of(one.exercise().source())))
                .subscribe((old, now) -> now.ifPresent(this::opened));
        exercise.lessonPage().subscribe((old, now) -> lessonOf(now).ifPresent(this::opened));
        models.tutor().onLeaving(deck -> {
            if (isTour(deck)) {
                models.tutor().close();
            }
            page.set(isTour(deck) ? Page.START : Page.LEARN);
        });
    }

    public ReadOnlyObjectProperty<Page> page() {
        return page.getReadOnlyProperty();
    }

    public boolean isInTour() {
        return models.tutor()
                .shownCard()
                .get()
                .filter(card -> isTour(card.place().deck()))
                .isPresent();
    }

    /** Takes up where the user left off, or makes a first launch's offer. Returns false if there is nothing but the usual example. */
    public boolean resume() {
        LastOpened place = last.get();
        if (!models.display().settings().get().welcomed()) {
            page.set(Page.START);
        } else if (place.learning()) {
            page.set(Page.LEARN);
        } else {
            place.stillThere().ifPresent(this::open);
            return place.stillThere().isPresent();
        }
        return true;
    }

    public void showLearn() {
        models.playback().pause();
        welcome();
        page.set(Page.LEARN);
    }

    public void open(Path name) {
        page.set(Page.VIEWS);
        models.opener().open(List.of(name));
    }

    /** Goes back to what was on screen. */
    public void showViews() {
        if (models.playback().run().isEmpty()) {
            showWorkbench();
        }
        page.set(Page.VIEWS);
    }

    /** Closes any lesson, and keeps its run to be explored. */
    public void showWorkbench() {
        welcome();
        models.tutor().close();
        last.update(place -> LastOpened.NOTHING);
        page.set(Page.VIEWS);
        if (models.playback().run().isEmpty()) {
            open(Path.of(Examples.OPENING));
        }
    }

    /** Notes what is on screen for the next launch. A tour is too short to be taken up again. */
    private void opened(Path name) {
        if (!Lessons.isTour(name)) {
            welcome();
            last.update(place -> LastOpened.of(name));
        }
    }

    private void welcome() {
        if (!models.display().settings().get().welcomed()) {
            models.display().change(Settings::afterWelcome);
        }
    }

    private static boolean isTour(Deck deck) {
        return deck instanceof Deck.OfLesson lesson && lesson.isTour();
    }

    private static Optional<Path> lessonOf(Optional<ShownCard> card) {
        return card.map(shown -> shown.place().deck() instanceof Deck.OfLesson lesson
                ? Path.of(lesson.runs().lesson().source())
                : null);
    }
}
