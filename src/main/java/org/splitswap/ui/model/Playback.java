package org.splitswap.ui.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.beans.property.ReadOnlyDoubleWrapper;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyIntegerWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.SavedRun;
import org.splitswap.show.figure.Detail;
import org.splitswap.show.figure.Rows;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Target;

/** The one cursor and the one selection that all views share, and the animation that follows the cursor. */
public final class Playback {
    /** In events a second. */
    public static final List<Double> SPEEDS = List.of(0.25, 0.5, 1.0, 2.0, 4.0, 16.0, 64.0, 256.0, 4096.0);

    /** The animation speeds up so that it never takes longer than this many events would. */
    private static final double MOST_EVENTS_BEHIND = 6;

    /** Going further than this is a jump, with only its last event animated. */
    private static final int LONGEST_ANIMATION = 64;

    /** A panel that a new run brings on screen is made, and starts to listen, while these are being called. */
    private final List<Consumer<Run>> runListeners = new CopyOnWriteArrayList<>();

    private final ReadOnlyIntegerWrapper cursor = new ReadOnlyIntegerWrapper(Trace.START);
    private final ReadOnlyObjectWrapper<Optional<Viewpoint>> viewpoint = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ReadOnlyBooleanWrapper playing = new ReadOnlyBooleanWrapper();
    private final ReadOnlyBooleanWrapper moving = new ReadOnlyBooleanWrapper();
    private final ReadOnlyDoubleWrapper speed = new ReadOnlyDoubleWrapper(1);
    private final ReadOnlyBooleanWrapper futureHidden = new ReadOnlyBooleanWrapper();
    private boolean hiddenByUser;
    private boolean reducedMotion;
    private Palette palette = Palette.LIGHT;
    private Optional<Rows> rows = Optional.empty();
    private boolean binary;
    private Set<Detail> hidden = Set.of();
    private Marks marks = Marks.NONE;
    private List<String> storedNotes = List.of();
    private Optional<Run> run = Optional.empty();
    private double position = Trace.START;
    private Target selection = Target.none();
    private PlayRate playRate = PlayRate.NONE;
    private final List<IntFunction<OptionalInt>> stopsUpTo = new ArrayList<>();
    private boolean byEvent;
    private double hurry = 1;
    private double eventsDue;

    /** What to draw. It changes with every frame of an animation, and is empty until there is a run. */
    public ReadOnlyObjectProperty<Optional<Viewpoint>> viewpoint() {
        return viewpoint.getReadOnlyProperty();
    }

    /** Where the animation is heading. */
    public ReadOnlyIntegerProperty cursor() {
        return cursor.getReadOnlyProperty();
    }

    public ReadOnlyBooleanProperty playing() {
        return playing.getReadOnlyProperty();
    }

    /** Whether {@link #tick} has anything to do. */
    public ReadOnlyBooleanProperty moving() {
        return moving.getReadOnlyProperty();
    }

    public ReadOnlyDoubleProperty speed() {
        return speed.getReadOnlyProperty();
    }

    public Optional<Run> run() {
        return run;
    }

    /** Calls a listener with each new run. */
    public void onRun(Consumer<Run> listener) {
        runListeners.add(listener);
    }

    /** Makes controls that may come after their run, and tells them about it. */
    public void catchUp(Runnable make) {
        int told = runListeners.size();
        make.run();
        run.ifPresent(shown -> runListeners.stream().skip(told).forEach(listener -> listener.accept(shown)));
    }

    /** Calls a listener when the run or the cursor changes, or the future is hidden or shown. */
    public void onCursor(ObjIntConsumer<Run> listener) {
        onRun(shown -> listener.accept(shown, cursor.get()));
        Stream.of(cursor, futureHidden)
                .forEach(cause -> cause.addListener(
                        (property, old, now) -> run().ifPresent(shown -> listener.accept(shown, cursor.get()))));
    }

    /**
     * Calls a listener whenever words about the picture may have to change: as the animation starts an event, passes its
     * middle, and comes to rest.
     */
    public void onPicture(Consumer<Viewpoint> listener) {

        viewpoint.addListener((property, old, now) -> {
            if (!old.map(Narration::basis).equals(now.map(Narration::basis))) {
                now.ifPresent(listener);
            }
        });
        playing.subscribe(() -> viewpoint.get().ifPresent(listener));
    }

    /** What to say about a picture. Events that pass too quickly to be read share one caption. */
    public Narration narrate(Viewpoint shown) {
        if (playing.get()
                && shown.cursor() != playRate.setUpEnd()
                && playRate.at(shown.cursor(), speed.get()) > speed.get()) {
            return Narration.of(
                    shown,
                    (playRate.isSetUp(shown.cursor()) ? "Setting up" : "Giving the memory back")
                            + " passes quickly. Pause and step to follow each of its events.");
        }
        return Narration.of(shown, shown.caption());
    }

    /** Shows a run, paused at a cursor. */
    public void show(Run shown, int at) {
        show(new SavedRun(shown, Marks.NONE, at));
    }

    public void show(SavedRun saved) {
        selection = Target.none();
        playing.set(false);
        cursor.set(Trace.START); // the one cursor that both runs have
        position = Trace.START;
        run = Optional.of(saved.run());
        marks = saved.marks();

        playRate = PlayRate.of(saved.run());
        runListeners.forEach(listener -> listener.accept(saved.run()));
        jumpTo(saved.cursor());
    }

    public void select(Target target) {
        selection = target;
        publish();
    }

    public void mark(UnaryOperator<Marks> change) {
        marks = change.apply(marks);
        publish();
    }

    /** What saving the run now would store. */
    public Optional<SavedRun> snapshot() {
        return run.map(shown -> new SavedRun(shown, marks, cursor.get()));
    }

    /** Says that these notes are in a file. */
    public void markStored(Marks stored) {
        storedNotes = stored.texts();
    }

    public boolean hasUnsavedNotes() {
        return !marks.notes().isEmpty() && !marks.texts().equals(storedNotes);
    }

    /** With reduced motion, every change is shown at once. */
    public void setStyle(Palette newPalette, boolean newReducedMotion) {
        palette = newPalette;
        reducedMotion = newReducedMotion;
        publish();
    }

    /** What the timeline's rows stand for; with no choice, whatever suits the run. */
    public void setRows(Optional<Rows> chosen) {
        rows = chosen;
        publish();
    }

    /** Whether a buddy pool shows its addresses in binary. */
    public void setBinary(boolean on) {
        binary = on;
        publish();
    }

    public void hide(Set<Detail> details) {
        hidden = details;
        publish();
    }

    public boolean shows(Detail detail) {
        return !hidden.contains(detail);
    }

    public Palette palette() {
        return palette;
    }

    public ReadOnlyBooleanProperty futureHidden() {
        return futureHidden.getReadOnlyProperty();
    }

    public boolean hidesFuture() {
        return futureHidden.get();
    }

    public void toggleFuture() {
        hiddenByUser = !hidesFuture();
        setAsking(false);
    }

    /** The future is hidden for the sake of a question, and afterwards is as the user had it. */
    void setAsking(boolean asking) {
        futureHidden.set(hiddenByUser || asking);
        publish();
    }

    /** What to draw for a cursor of the run on screen, or of one that is about to be. */
    public Viewpoint viewpointAt(Run shown, double at) {
        return new Viewpoint(shown, at, selection, palette, hidesFuture(), marks, byEvent)
                .withRows(rows)
                .withBinary(binary)
                .hiding(hidden);
    }

    /** Pauses and moves the cursor to an event, with animation. */
    public void goTo(int target) {
        playing.set(false);
        byEvent = true;
        aim(target);
    }

    /** The same to the end of a step, which is then summed up. */
    public void goToStep(int step) {
        playing.set(false);
        byEvent = false;
        run.ifPresent(shown -> aim(shown.trace().endOfStep(step)));
    }

    /** Pauses and moves the cursor without animation, for scrubbing. */
    public void jumpTo(int target) {
        playing.set(false);
        byEvent = false;
        position = clamp(target);
        aim(target);
    }

    public void first() {
        jumpTo(Trace.START);
    }

    public void last() {
        jumpTo(Integer.MAX_VALUE);
    }

    public void nextEvent() {
        goTo(cursor.get() + 1);
    }

    public void previousEvent() {
        goTo(cursor.get() - 1);
    }

    /** To the end of this step or, from there, of the next. */
    public void nextStep() {
        run().map(Run::trace).ifPresent(trace -> goToStep(trace.stepAt(clamp(cursor.get() + 1))));
    }

    public void previousStep() {
        run().map(Run::trace).ifPresent(trace -> goToStep(trace.stepAt(cursor.get()) - 1));
    }

    /** Goes to the next wanted event, and says whether there was one. */
    public boolean runUntil(Predicate<Event> wanted) {
        OptionalInt next =
                run().map(shown -> shown.trace().next(cursor.get(), wanted)).orElse(OptionalInt.empty());
        next.ifPresent(this::goTo);
        return next.isPresent();
    }

    /** Plays or pauses. At the end, playing starts again from the beginning. */
    public void togglePlay() {
        boolean play = !playing.get() && run().isPresent();
        if (play && atEnd()) {
            first();
        }
        eventsDue = 1;
        byEvent |= play;
        playing.set(play);
        publish();
    }

    private OptionalInt firstStopUpTo(int target) {
        return stopsUpTo.stream()
                .flatMapToInt(upTo -> upTo.apply(target).stream())
                .min();
    }

    /** Has playing pause at breakpoints. From an event that it is about to go to, {@code stop} gives any at which to pause instead. */
    public void pauseAt(IntFunction<OptionalInt> stop) {
        stopsUpTo.add(stop);
    }

    public void pause() {
        playing.set(false);
        publish();
    }

    public void setSpeed(double eventsPerSecond) {
        speed.set(eventsPerSecond);
    }

    /** Goes so many places up or down {@link #SPEEDS}. */
    public void shiftSpeed(int places) {
        speed.set(SPEEDS.get(Math.max(0, Math.min(SPEEDS.size() - 1, SPEEDS.indexOf(speed.get()) + places))));
    }

    /** Lets time pass. */
    public void tick(double seconds) {
        if (playing.get()) {
            play(seconds);
        }
        for (double left = seconds * hurry; left > 0 && position != cursor.get(); ) {
            boolean forwards = position < cursor.get();
            double stop = forwards ? Math.floor(position) + 1 : Math.ceil(position) - 1;
            double eventSeconds = PlayRate.secondsFor(run().orElseThrow()
                    .trace()
                    .get((int) (forwards ? stop : stop + 1))
                    .event());
            double needed = Math.abs(stop - position) * eventSeconds;
            position = needed <= left ? stop : position + (forwards ? left : -left) / eventSeconds;
            left -= needed;
        }
        publish();
    }

    private void play(double seconds) {
        int next = cursor.get() + 1;
        double rate = playRate.at(next, speed.get());
        eventsDue += seconds * rate;
        int target = cursor.get() + (int) eventsDue;
        eventsDue %= 1;
        // The haste of the set-up must not carry over into the work.
        if (rate > speed.get() && playRate.isSetUp(next) && target >= playRate.setUpEnd()) {
            target = playRate.setUpEnd();
            eventsDue = 0;
        }
        OptionalInt stop = firstStopUpTo(target);
        aim(stop.orElse(target));
        hurry = Math.max(hurry, playRate.at((int) Math.floor(position) + 1, speed.get()) * PlayRate.SHOWN_SECONDS);
        playing.set(!atEnd() && stop.isEmpty());
    }

    private void aim(int target) {
        int to = clamp(target);
        if (reducedMotion) {
            position = to;
        } else if (Math.abs(to - position) > LONGEST_ANIMATION) {
            position = to > position ? to - 1 : to;
        }
        hurry = Math.max(1, Math.abs(to - position) / MOST_EVENTS_BEHIND);
        cursor.set(to);
        publish();
    }

    private void publish() {
        viewpoint.set(run().map(shown -> viewpointAt(shown, position)));
        moving.set(playing.get() || position != cursor.get());
    }

    private boolean atEnd() {
        return cursor.get() == clamp(Integer.MAX_VALUE);
    }

    private int clamp(int target) {
        return Math.max(
                Trace.START,
                Math.min(target, run().map(shown -> shown.trace().last()).orElse(Trace.START)));
    }
}
