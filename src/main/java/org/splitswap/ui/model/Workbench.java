package org.splitswap.ui.model;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.splitswap.base.Progress;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Devices;
import org.splitswap.run.engine.Failures;
import org.splitswap.run.engine.RunSource;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.SavedRun;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.device.DeviceException;
import org.splitswap.runtime.geo.read.AmbiguousFileException;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.ui.AmbiguousFile;
import org.splitswap.ui.model.History.Visit;

/** Which run is on screen and which is wanted. It makes the wanted one off the window's thread, and keeps the old one if that fails. */
public final class Workbench implements AutoCloseable {
    private record Made(RunRequest request, SavedRun saved, boolean fromFile) {}

    private final Devices devices;
    private final DeviceMenu deviceMenu;
    private final BackgroundTasks tasks;
    private final Playback playback = new Playback();
    private final Notices notices = new Notices();
    private final Preview preview = new Preview(playback, notices);
    private final History history = new History();
    private final ReadOnlyObjectWrapper<RunRequest> wanted;
    private Consumer<AmbiguousFile> asker = ambiguous -> {};
    private RunRequest shown;

    /** What the work under way is to run, once it has read its file. */
    private Supplier<Optional<RunRequest>> underWay = Optional::empty;

    public Workbench(Scenario scenario, Devices devices, DeviceChoice device, Executor windowThread) {
        this.devices = devices;
        deviceMenu = new DeviceMenu(devices, device, windowThread);
        tasks = new BackgroundTasks(windowThread);
        shown = RunRequest.asOpened(scenario, device);
        wanted = new ReadOnlyObjectWrapper<>(shown);
    }

    public Playback playback() {
        return playback;
    }

    Executor windowThread() {
        return tasks.windowThread();
    }

    public DeviceMenu deviceMenu() {
        return deviceMenu;
    }

    public Preview preview() {
        return preview;
    }

    public Notices notices() {
        return notices;
    }

    public ReadOnlyObjectProperty<Optional<BackgroundTasks.Activity>> activity() {
        return tasks.activity();
    }

    /** The run that is being made or, if none is, the one on screen, for the device that is chosen now. */
    RunRequest request() {
        return wanted.get().on(device());
    }

    public Scenario scenario() {
        return wanted.get().scenario();
    }

    public DeviceChoice device() {
        return deviceMenu.current();
    }

    public Optional<Scenario> original() {
        return wanted.get().original();
    }

    /** Calls a listener now, and whenever the scenario or the original may have changed. */
    public void onSettings(Runnable listener) {
        wanted.addListener((property, old, now) -> listener.run());
        listener.run();
    }

    /** Who to ask when a data file can be read in more than one way. */
    public void onAmbiguousFile(Consumer<AmbiguousFile> listener) {
        asker = listener;
    }

    /** Calls a listener whenever work in the background ends, is cancelled, or is replaced. */
    void onWorkEnded(Runnable listener) {
        tasks.onEnded(listener);
    }

    /** Makes the first run, on the very device that was asked for, and then calls back with its failure, if it failed. */
    public void start(
            Supplier<RunSource> source, Optional<ToIntFunction<Run>> cursor, Consumer<Optional<Throwable>> then) {
        DeviceChoice device = device();
        submit(
                progress -> source.get(),
                scenario -> RunRequest.asOpened(scenario, device),
                device,
                new Arrival(
                        saved -> cursor.map(at -> at.applyAsInt(saved.run())).orElse(saved.cursor()), then),
                history::opened);
    }

    /** Runs a scenario that the user has written. Like any edit, that can be undone. */
    public void open(Scenario scenario) {
        open(scenario, List.of());
    }

    void open(Scenario scenario, List<String> notes) {
        DeviceChoice device = deviceMenu.users();
        RunRequest request = RunRequest.asOpened(scenario, device).withNotes(notes);
        submit(
                progress -> new RunSource.ToRun(scenario),
                same -> request,
                device.orModel(),
                new Arrival(SavedRun::cursor, failure -> {}),
                editTo(request));
        underWay = () -> Optional.of(request);
    }

    /** Opens something that takes time to read, on the device that the user chose. */
    void open(Function<Progress, RunSource> reader, Consumer<Optional<Throwable>> then) {
        DeviceChoice device = deviceMenu.users();
        submit(
                reader,
                scenario -> RunRequest.asOpened(scenario, device),
                device.orModel(),
                new Arrival(SavedRun::cursor, then),
                history::opened);
    }

    /** Runs the same scenario again, which on a real device measures it afresh. */
    public void rerun() {
        run(request());
    }

    public BooleanExpression canUndo() {
        return history.hasPast();
    }

    public BooleanExpression canRedo() {
        return history.hasFuture();
    }

    /** Goes back to the run before the last edit, as the user left it. An edit whose run is under way is that last edit. */
    public void undo() {
        if (activity().get().isPresent() && underWay.get().isPresent()) {
            cancel();
        } else {
            history.previous().ifPresent(visit -> revisit(visit, history::wentBack));
        }
    }

    /** Brings back the edit that was undone last, or one whose run failed or was cancelled. */
    public void redo() {
        history.next().ifPresent(visit -> revisit(visit, history::wentForward));
    }

    void run(RunRequest request) {
        run(request, Arrival.atSamePlaceAs(playback));
    }

    void run(RunRequest request, Arrival arrival) {
        run(request, arrival, editTo(request));
    }

    /** Chooses a device, for this request and for all that follow. */
    void runOn(DeviceChoice device, RunRequest request) {
        deviceMenu.choose(device);
        run(request);
    }

    /** Makes a request's run in a way of the caller's own, who then shows it. */
    void runAndShow(RunRequest request, BiFunction<Runner, Progress, Run> work, Consumer<Run> show) {
        underWay = Optional::empty;
        tasks.start(
                progress -> work.apply(new Runner(devices), progress),
                show,
                failure -> fail(failure, Optional.of(request)));
    }

    /** For work that has a thread and a progress bar of its own. */
    public Runner runner() {
        return new Runner(devices);
    }

    /** Makes runs that do not replace the one on screen. */
    public <T> void runAside(BiFunction<Runner, Progress, T> work, Consumer<T> then, Consumer<Throwable> otherwise) {
        underWay = Optional::empty;
        tasks.start(
                progress -> work.apply(new Runner(devices), progress),
                outcome -> {
                    settle();
                    then.accept(outcome);
                },
                failure -> {
                    fail(failure, Optional.empty());
                    otherwise.accept(failure);
                });
    }

    /** Shows a lesson's run. Changes to a modelled one stay on the model. */
    public void present(SavedRun saved) {
        tasks.stop();
        deviceMenu.holdOnModelForLesson(!saved.run().device().isMeasured());
        show(RunRequest.asOpened(saved.run().scenario(), device()), saved, left -> history.clear());
    }

    /** Stops the run that is under way, and goes back to the settings of the one on screen. */
    public void cancel() {
        if (activity().get().isEmpty()) {
            return;
        }
        tasks.stop();
        settle();
        Optional<RunRequest> tried = underWay.get();
        tried.ifPresent(this::keep);
        notices.post(new Notice(
                "The run was cancelled.",
                false,
                tried.map(request -> request.device().equals(DeviceChoice.MODEL)
                        ? new Notice.Offer("Run it after all", () -> run(request))
                        : offerOfModel(request))));
    }

    @Override
    public void close() {
        tasks.close();
    }

    /** A device that cannot run a scenario as it is written leaves it to the model, and the run says so. */
    private void run(RunRequest request, Arrival arrival, Consumer<Visit> remember) {
        wanted.set(request);
        submit(
                progress -> new RunSource.ToRun(request.scenario()),
                scenario -> request,
                request.device().orModel(),
                arrival,
                remember);
        underWay = () -> Optional.of(request);
    }

    /** Running the same again is no edit. */
    private Consumer<Visit> editTo(RunRequest request) {
        return left -> {
            if (!left.request.isSameRunAs(request)) {
                history.edited(left);
            }
        };
    }

    private void revisit(Visit visit, Consumer<Visit> remember) {
        tasks.stop();
        // A choice of device is undone only where it was the edit.
        if (visit.request.scenario().equals(shown.scenario())) {
            deviceMenu.choose(visit.request.device());
        }
        RunRequest request = visit.request.on(device());
        visit.run()
                .ifPresentOrElse(
                        saved -> show(visit.request, saved, remember),
                        () -> run(request, Arrival.atSamePlaceAs(playback), remember));
    }

    /** {@code remember} takes the run that the new one replaces. */
    private void submit(
            Function<Progress, RunSource> reader,
            Function<Scenario, RunRequest> requestOf,
            DeviceChoice device,
            Arrival arrival,
            Consumer<Visit> remember) {
        AtomicReference<Optional<RunRequest>> tried = new AtomicReference<>(Optional.empty());
        Optional<Viewpoint> before = playback.viewpoint().get();
        underWay = () -> requireNonNull(tried.get());
        tasks.startShowing(
                (progress, window) -> {
                    RunSource source = reader.apply(progress);
                    RunRequest request = requestOf.apply(source.scenario());
                    tried.set(Optional.of(request));
                    if (before.isEmpty()) {
                        preview.offer(source, new Runner(devices), device, window, early -> show(request, early));
                    }
                    SavedRun made = source.obtain(new Runner(devices), device, progress);
                    boolean fromFile = source instanceof RunSource.Saved;
                    Marks marks = fromFile || before.isEmpty()
                            ? made.marks()
                            : Arrival.carriedMarks(before.get(), made.run());
                    return new Made(
                            request,
                            new SavedRun(made.run(), marks, arrival.cursor().applyAsInt(made)),
                            fromFile);
                },
                made -> {
                    if (made.request().device().equals(deviceMenu.users())) {
                        deviceMenu.holdOnModelForLesson(false);
                    }
                    preview.giveWayTo(made.saved(), saved -> show(made.request(), saved, remember));
                    if (made.fromFile()) {
                        playback.markStored(made.saved().marks());
                    }
                    arrival.then().accept(Optional.empty());
                },
                failure -> {
                    fail(failure, requireNonNull(tried.get()));
                    arrival.then().accept(Optional.of(failure));
                });
    }

    /** Keeps the run on screen, and offers the model or asks about a file where that would help. */
    private void fail(Throwable failure, Optional<RunRequest> tried) {
        settle();
        notices.complain(failure);
        tried.ifPresent(request -> {
            if (failure instanceof DeviceException) {
                keep(request);
                notices.post(new Notice(Failures.explain(failure), true, Optional.of(offerOfModel(request))));
            } else if (failure instanceof AmbiguousFileException ambiguous
                    && request.scenario().pipeline().isPresent()) {
                notices.tell(ambiguous.question());
                asker.accept(new AmbiguousFile(
                        ambiguous,
                        choice -> open(request.scenario()
                                .withWorkload(data -> data.withColumns(choice.apply(data.columns()))))));
            }
        });
    }

    /** A scenario that got no run outlasts the notice that says so: Redo brings it back. */
    private void keep(RunRequest request) {
        if (!request.scenario().equals(shown.scenario())) {
            history.interrupted(request);
        }
    }

    private Notice.Offer offerOfModel(RunRequest request) {
        return new Notice.Offer("Run it on the model", () -> runOn(DeviceChoice.MODEL, request.on(DeviceChoice.MODEL)));
    }

    /** Shows a run that {@link #runAndShow} has made. */
    void show(RunRequest request, SavedRun saved) {
        show(request, saved, editTo(request));
    }

    private void show(RunRequest request, SavedRun saved, Consumer<Visit> remember) {
        RunRequest previous = shown;
        Optional<SavedRun> left = playback.snapshot();
        if (left.isPresent()) {
            remember.accept(new Visit(previous, left));
        } else {
            history.clear(); // the first run has nothing before it
        }
        Optional<Notice.Offer> wayBack = left.filter(old -> playback.hasUnsavedNotes()
                        && !old.marks().texts().equals(saved.marks().texts()))
                .map(old -> new Notice.Offer("Go back to it", () -> {
                    tasks.stop();
                    show(previous, old);
                }));
        String notes = request.notice(saved.run(), wayBack.map(offer -> "The last run has notes that are not saved."));
        shown = request;
        settle();
        if (!notes.isEmpty()) {
            notices.post(new Notice(notes, false, wayBack.or(request::offer)));
        }
        playback.show(saved);
    }

    /** Nothing is wanted any longer but what is on screen. */
    private void settle() {
        wanted.set(shown);
        notices.dismiss();
    }
}
