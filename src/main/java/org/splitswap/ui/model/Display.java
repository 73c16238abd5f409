package org.splitswap.ui.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import org.splitswap.course.lesson.WindowPart;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.ui.Home;
import org.splitswap.ui.ProgramKind;
import org.splitswap.ui.Settings;

/** How the window looks: the settings that are remembered, and whether it is presenting. */
public final class Display {
    public static final List<Palette> THEMES = List.of(Palette.LIGHT, Palette.DARK, Palette.CONTRAST);

    private static final double TEXT_STEP = 0.1;

    private final Home home;
    private final Playback playback;
    private final ReadOnlyObjectWrapper<Settings> settings;
    private final BooleanProperty presenting = new SimpleBooleanProperty();
    private final BooleanProperty writing = new SimpleBooleanProperty();
    private final ReadOnlyObjectWrapper<ProgramKind> written = new ReadOnlyObjectWrapper<>(ProgramKind.HOST_LOOP);
    private final BooleanProperty sidebarCalled = new SimpleBooleanProperty();
    private final ReadOnlyObjectWrapper<Optional<WindowPart>> enlarged = new ReadOnlyObjectWrapper<>(Optional.empty());

    public Display(Home home, Playback playback) {
        this.home = home;
        this.playback = playback;
        settings = new ReadOnlyObjectWrapper<>(home.settings().get());
        settings.subscribe(now -> playback.setStyle(now.theme(), now.reducedMotion()));
        playback.onRun(run -> {
            enlarged.set(enlarged.get().map(part -> part.suits(run) ? part : WindowPart.usualFor(run)));
            write(writing.get() && written.get().isIn(run));
        });
    }

    public ReadOnlyObjectProperty<Settings> settings() {
        return settings.getReadOnlyProperty();
    }

    public BooleanExpression presenting() {
        return presenting;
    }

    /** Whether an editor has half of the window, and the run the other. */
    public BooleanExpression writing() {
        return writing;
    }

    /** Whose editor that is. */
    public ReadOnlyObjectProperty<ProgramKind> written() {
        return written.getReadOnlyProperty();
    }

    /** Whether that editor is the kernel's, and is open. */
    public BooleanExpression writingKernel() {
        return writing.and(written.isEqualTo(ProgramKind.KERNEL));
    }

    public void write(ProgramKind kind) {
        written.set(kind);
        write(true);
    }

    public void write(boolean on) {
        if (on != writing.get()) {
            sidebarCalled.set(false);
            writing.set(on);
        }
    }

    /** Whether the user has called for the sidebar, where presenting, writing or a lesson would leave it out. */
    public BooleanExpression sidebarCalled() {
        return sidebarCalled;
    }

    public void toggleSidebar() {
        sidebarCalled.set(!sidebarCalled.get());
    }

    /** The one view that fills the window, if one does. */
    public ReadOnlyObjectProperty<Optional<WindowPart>> enlarged() {
        return enlarged.getReadOnlyProperty();
    }

    public void setTheme(Palette theme) {
        change(old -> old.withAppearance(theme, old.textSize(), old.reducedMotion()));
    }

    public void nextTheme() {
        setTheme(THEMES.get((THEMES.indexOf(settings.get().theme()) + 1) % THEMES.size()));
    }

    public void shiftTextSize(int steps) {
        change(old -> old.withAppearance(old.theme(), old.textSize() + steps * TEXT_STEP, old.reducedMotion()));
    }

    public void toggleMotion() {
        change(old -> old.withAppearance(old.theme(), old.textSize(), !old.reducedMotion()));
    }

    /** Presenting starts with the run's usual view enlarged, unless a lesson chooses the views. */
    public void present(boolean on, boolean inLesson) {
        if (on != presenting.get()) {
            sidebarCalled.set(false);
            presenting.set(on);
            if (!on) {
                showAll();
            } else if (enlarged.get().isEmpty() && !inLesson) {
                enlarged.set(playback.run().map(WindowPart::usualFor));
            }
        }
    }

    /** Goes through the run's views one by one, and then back to all of them. */
    public void enlargeNext() {
        write(false);
        playback.run()
                .ifPresent(run -> enlarged.set(Stream.of(WindowPart.values())
                        .skip(enlarged.get().map(part -> part.ordinal() + 1).orElse(0))
                        .filter(part -> part != WindowPart.CONTROLS && part.suits(run))
                        .findFirst()));
    }

    /** Puts a view in place of the enlarged one or, if it is that one, the run's usual view. */
    public void toggleEnlarged(WindowPart part) {
        write(false);
        enlarged.set(
                enlarged.get().equals(Optional.of(part))
                        ? playback.run().map(WindowPart::usualFor)
                        : Optional.of(part));
    }

    public void showAll() {
        enlarged.set(Optional.empty());
    }

    public Optional<Double> remembered(String name) {
        return Optional.ofNullable(settings.get().layout().get(name));
    }

    public void remember(Map<String, Double> layout) {
        change(old -> old.withLayout(layout));
    }

    public void change(UnaryOperator<Settings> change) {
        settings.set(home.settings().update(change));
    }
}
