package org.splitswap.ui.model;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Progress;
import org.splitswap.base.trace.Span;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Devices;
import org.splitswap.run.engine.Failures;
import org.splitswap.run.engine.Live;
import org.splitswap.run.engine.RunSource;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.SavedRun;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.device.DeviceException;
import org.splitswap.runtime.geo.read.AmbiguousFileException;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.show.figure.Viewpoint;

/** The scenario and device that the window is about. Any change makes a new run, off the window's thread. */
public final class Workbench implements AutoCloseable {
    /** What a run that is under way is doing. */
    public record Activity(String words, double share) {}

    /**
     * A run to make.
     *
     * @param original the scenario as it was opened, while this one differs from it
     */
    record Request(Scenario scenario, DeviceChoice device, Optional<Scenario> original, List<String> notes) {}

    /** Where to stand in a new run, and what to do once it is on screen or has failed. */
    record Arrival(ToIntFunction<SavedRun> cursor, Consumer<Optional<Throwable>> then) {
        Arrival(ToIntFunction<SavedRun> cursor) {
            this(cursor, failure -> {});
        }
    }

    private record Made(SavedRun saved, boolean fromFile) {}

    private final Devices devices;
    private final BackgroundTasks tasks;
    private final Playback playback = new Playback();

    private final ReadOnlyObjectWrapper<Optional<Notice>> notice = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ReadOnlyObjectWrapper<Request> wanted;
    private Consumer<AmbiguousFile> asker = ambiguous -> {};
    private Request shown;
    private DeviceChoice usersDevice;

    public Workbench(Scenario scenario, Devices devices, DeviceChoice device, Executor windowThread) {
        this.devices = devices;
        usersDevice = device;
        tasks = new BackgroundTasks(windowThread);
        shown = new Request(scenario, device, Optional.empty(), List.of());
        wanted = new ReadOnlyObjectWrapper<>(shown);
    }

    public Playback playback() {
        return playback;
    }

    public Devices devices() {
        return devices;
    }

    public ReadOnlyObjectProperty<Optional<Activity>> activity() {
        return tasks.activity.getReadOnlyProperty();
    }

    public ReadOnlyObjectProperty<Optional<Notice>> notice() {
        return notice.getReadOnlyProperty();
    }

    /** The scenario that is running or, if none is, the one on screen. */
    public Scenario scenario() {
        return wanted.get().scenario();
    }

    public DeviceChoice device() {
        return wanted.get().device();
    }

    /** The device that the user picked. A lesson may have put a modelled run on screen since. */
    DeviceChoice usersDevice() {
        return usersDevice;
    }

    public Optional<Scenario> original() {
        return wanted.get().original();
    }

    /** Calls a listener now, and whenever the scenario, the device or the original may have changed. */
    public void onSettings(Runnable listener) {
        wanted.addListener((property, old, now) -> listener.run());
        listener.run();
    }

    /** Who to ask when a data file is unclear. */
    public void onAmbiguousFile(Consumer<AmbiguousFile> listener) {
        asker = listener;
    }

    /** Makes the first run, on the very device that was asked for, and then calls back with its failure, if it failed. */
    public void start(RunSource runSource, Optional<ToIntFunction<Run>> cursor, Consumer<Optional<Throwable>> then) {
        DeviceChoice device = device();
        submit(
                progress -> runSource,
                scenario -> new Request(scenario, device, Optional.empty(), List.of()),
                false,
                new Arrival(
                        saved -> cursor.map(at -> at.applyAsInt(saved.run())).orElse(saved.cursor()), then));
    }

    public void open(Scenario scenario) {
        open(progress -> new RunSource.ToRun(scenario), failure -> {});
    }

    /** Opens something that takes time to read. A device that was picked for one scenario does not stop another from opening. */
    void open(Function<Progress, RunSource> reader, Consumer<Optional<Throwable>> then) {
        DeviceChoice device = usersDevice;
        submit(
                reader,
                scenario -> new Request(scenario, device, Optional.empty(), List.of()),
                true,
                new Arrival(SavedRun::cursor, then));
    }

    /** Shows a run that has been made elsewhere. Changes to a modelled one stay on the model. */
    void present(SavedRun saved) {
        tasks.stop();
        show(
                new Request(
                        saved.run().scenario(),
                        saved.run().device().isMeasured() ? usersDevice : DeviceChoice.MODEL,
                        Optional.empty(),
                        List.of()),
                saved);
    }

    public void revert() {
        original()
                .ifPresent(scenario -> run(
                        new Request(
                                scenario,
                                scenario.fixesStageTimes() ? DeviceChoice.MODEL : device(),
                                Optional.empty(),
                                List.of()),
                        samePlace()));
    }

    /** Runs the same scenario again, which on a real device measures it afresh. */
    public void rerun() {
        run(new Request(scenario(), device(), original(), List.of()), samePlace());
    }

    public void setDevice(DeviceChoice device) {
        usersDevice = device;
        boolean real = !device.equals(DeviceChoice.MODEL) && !device.equals(DeviceChoice.AUTO);
        change(scenario(), device, real ? "A real device takes its own time" : "");
    }

    public ScenarioEdits edits() {
        return new ScenarioEdits(this);
    }

    /** Stops the run that is under way, and goes back to the settings of the one on screen. */
    public void cancel() {
        if (activity().get().isPresent()) {
            tasks.stop();
            settle(new Notice("The run was cancelled.", false));
        }
    }

    public void tell(String text) {
        notice.set(Optional.of(new Notice(text, false)));
    }

    public void complain(Throwable failure) {
        notice.set(Optional.of(new Notice(Failures.explain(failure), true)));
    }

    public void dismissNotice() {
        notice.set(Optional.empty());
    }

    @Override
    public void close() {
        tasks.close();
    }

    /** Runs a changed copy of the scenario, and keeps the original one click away. */
    void runChanged(Scenario changed, DeviceChoice device, List<String> notes, Arrival arrival) {
        Scenario original = original().orElse(scenario());
        boolean same = changed.withTitle(original.title()).equals(original);
        // A title such as "Two sets" may no longer be true, and it goes on exports.
        Scenario titled = same ? original : changed.withTitle(original.title() + " (changed)");
        run(new Request(titled, device, same ? Optional.empty() : Optional.of(original), notes), arrival);
    }

    /** Applies a setting. If fixed stage times would hide it, which the last argument says, they are dropped. */
    void change(Scenario changed, DeviceChoice device, String hiddenByFixedTimes) {
        if (hiddenByFixedTimes.isEmpty() || !changed.fixesStageTimes()) {
            runChanged(changed, device, List.of(), samePlace());
            return;
        }

        runChanged(
                changed.withRing(ring -> ring.stageTimes = Optional.empty()),
                device,
                List.of(hiddenByFixedTimes + ", so the fixed stage times were dropped."),
                samePlace());
    }

    /** The same share of the way through the new run, so that its timeline is as full as the old one was. */
    private Arrival samePlace() {
        int step = playback.run()
                .map(old -> old.trace().stepAt(playback.cursor().get()))
                .orElse(1);
        int steps = playback.run().map(Run::steps).orElse(1);
        return new Arrival(saved -> saved.run()
                .trace()
                .endOfStep(
                        step <= 1
                                ? step
                                : (int) Math.round((double) step * saved.run().steps() / steps)));
    }

    private void run(Request request, Arrival arrival) {
        wanted.set(request);
        submit(progress -> new RunSource.ToRun(request.scenario()), scenario -> request, false, arrival);
    }

    /** Calls a listener whenever work in the background ends, is cancelled, or is replaced. */
    void onWorkEnded(Runnable listener) {
        tasks.onEnded(listener);
    }

    /** Runs the pipeline until it is paused, and then shows its last seconds, at the last frame. */
    void runLive(Live live) {
        Request request = wanted.get();
        tasks.start(
                progress -> new Runner(devices).runLive(request.scenario(), request.device(), live, progress),
                run -> {
                    List<Span<FrameStage>> gaps = run.timeline().gaps().spans();
                    String note = "These are the live run's last seconds."
                            + (run.scenario().equals(request.scenario()) ? "" : " It ran with no fault and no steps.");
                    show(
                            new Request(request.scenario(), request.device(), request.original(), List.of(note)),
                            new SavedRun(
                                    run,
                                    Marks.NONE,
                                    gaps.isEmpty()
                                            ? run.trace().last()
                                            : gaps.get(gaps.size() - 1).startEvent()));
                },
                failure -> fail(failure, Optional.of(request)));
    }

    /** Makes runs that do not replace the one on screen. */
    <T> void runAside(BiFunction<Runner, Progress, T> work, Consumer<T> then, Consumer<Throwable> otherwise) {
        tasks.start(
                progress -> work.apply(new Runner(devices), progress),
                outcome -> {
                    settle(null);
                    then.accept(outcome);
                },
                failure -> {
                    fail(failure, Optional.empty());
                    otherwise.accept(failure);
                });
    }

    /** With {@code anyDevice}, what the chosen device cannot run as it is written runs on the model. */
    private void submit(
            Function<Progress, RunSource> reader,
            Function<Scenario, Request> requestOf,
            boolean anyDevice,
            Arrival arrival) {
        CompletableFuture<Request> tried = new CompletableFuture<>();
        Optional<Viewpoint> before = playback.viewpoint().get();
        tasks.start(
                progress -> {
                    RunSource runSource = reader.apply(progress);
                    Request request = requestOf.apply(runSource.scenario());
                    tried.complete(request);
                    SavedRun made = runSource.obtain(
                            new Runner(devices), anyDevice ? request.device().orModel() : request.device(), progress);
                    Marks marks = before.filter(old -> runSource instanceof RunSource.ToRun
                                    && old.run()
                                            .scenario()
                                            .source()
                                            .equals(request.scenario().source()))
                            .map(old -> old.marks().carried(old.run(), made.run()))
                            .orElse(made.marks());
                    return new Made(
                            new SavedRun(made.run(), marks, arrival.cursor().applyAsInt(made)),
                            runSource instanceof RunSource.Saved);
                },
                made -> {
                    show(tried.join(), made.saved());
                    if (made.fromFile()) {
                        playback.markStored(made.saved().marks());
                    }
                    arrival.then().accept(Optional.empty());
                },
                failure -> {
                    fail(failure, Optional.of(tried).filter(Future::isDone).map(CompletableFuture::join));
                    arrival.then().accept(Optional.of(failure));
                });
    }

    /** Keeps the run on screen. What failed is one answer or one click away, where that can help. */
    private void fail(Throwable failure, Optional<Request> tried) {
        settle(new Notice(
                Failures.explain(failure),
                true,
                tried.filter(request -> failure instanceof DeviceException)
                        .map(request -> new Notice.Offer(
                                "Run it on the model",
                                () -> run(
                                        new Request(
                                                request.scenario(), DeviceChoice.MODEL, request.original(), List.of()),
                                        samePlace())))));
        if (failure instanceof AmbiguousFileException cause) {
            tried.map(Request::scenario)
                    .filter(scenario -> scenario.pipeline().isPresent())
                    .ifPresent(scenario -> {
                        tell(cause.question());
                        asker.accept(new AmbiguousFile(
                                cause,
                                choice -> open(scenario.withWorkload(
                                        data -> data.withColumns(choice.apply(data.columns()))))));
                    });
        }
    }

    private void show(Request request, SavedRun saved) {
        Request previous = shown;
        Optional<Notice.Offer> wayBack = playback.snapshot()
                .filter(old -> playback.hasUnsavedNotes()
                        && !old.marks().texts().equals(saved.marks().texts()))
                .map(old -> new Notice.Offer("Go back to it", () -> {
                    tasks.stop();
                    show(previous, old);
                }));
        String notes = Stream.of(
                        request.notes().stream(),
                        saved.run().notes().stream(),
                        wayBack.stream().map(offer -> "The last run has notes that are not saved."))
                .flatMap(Function.identity())
                .collect(Collectors.joining(" "));
        shown = request;
        settle(notes.isEmpty() ? null : new Notice(notes, false, wayBack));
        playback.show(saved);
    }

    private void settle(@Nullable Notice news) {
        wanted.set(shown);
        notice.set(Optional.ofNullable(news));
    }
}
