package org.splitswap.ui.model;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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

/** Which run is on screen and which is wanted. It makes the wanted one off the window's thread, and keeps the old one if that fails. */
public final class Workbench implements AutoCloseable {
    private record Made(RunRequest request, SavedRun saved, boolean fromFile) {}

    private final Devices devices;
    private final BackgroundTasks tasks;
    private final Playback playback = new Playback();
    private final Notices notices = new Notices();
    private final ReadOnlyObjectWrapper<RunRequest> wanted;
    private Consumer<AmbiguousFile> asker = ambiguous -> {};
    private RunRequest shown;
    private DeviceChoice usersDevice;

    public Workbench(Scenario scenario, Devices devices, DeviceChoice device, Executor windowThread) {
        this.devices = devices;
        usersDevice = device;
        tasks = new BackgroundTasks(windowThread);
        shown = RunRequest.asOpened(scenario, device);
        wanted = new ReadOnlyObjectWrapper<>(shown);
    }

    public Playback playback() {
        return playback;
    }

    public Devices devices() {
        return devices;
    }

    public Notices notices() {
        return notices;
    }

    public ReadOnlyObjectProperty<Optional<BackgroundTasks.Activity>> activity() {
        return tasks.activity();
    }

    /** The run that is being made or, if none is, the one on screen. */
    RunRequest request() {
        return wanted.get();
    }

    public Scenario scenario() {
        return request().scenario();
    }

    public DeviceChoice device() {
        return request().device();
    }

    public Optional<Scenario> original() {
        return request().original();
    }

    /** The device that the user picked. A lesson may have put a modelled run on screen since. */
    DeviceChoice usersDevice() {
        return usersDevice;
    }

    void pickDevice(DeviceChoice device) {
        usersDevice = device;
    }

    /** Calls a listener now, and whenever the scenario, the device or the original may have changed. */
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
    public void start(RunSource source, Optional<ToIntFunction<Run>> cursor, Consumer<Optional<Throwable>> then) {
        DeviceChoice device = device();
        submit(
                progress -> source,
                scenario -> RunRequest.asOpened(scenario, device),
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
        submit(reader, scenario -> RunRequest.asOpened(scenario, device), true, new Arrival(SavedRun::cursor, then));
    }

    /** Runs the same scenario again, which on a real device measures it afresh. */
    public void rerun() {
        run(request().withNotes(List.of()));
    }

    void run(RunRequest request) {
        run(request, Arrival.atSamePlaceAs(playback));
    }

    void run(RunRequest request, Arrival arrival) {
        wanted.set(request);
        submit(progress -> new RunSource.ToRun(request.scenario()), scenario -> request, false, arrival);
    }

    /** Makes a request's run in a way of the caller's own, who then shows it. */
    void runAndShow(RunRequest request, BiFunction<Runner, Progress, Run> work, Consumer<Run> show) {
        tasks.start(
                progress -> work.apply(new Runner(devices), progress),
                show,
                failure -> fail(failure, Optional.of(request)));
    }

    /** Makes runs that do not replace the one on screen. */
    <T> void runAside(BiFunction<Runner, Progress, T> work, Consumer<T> then, Consumer<Throwable> otherwise) {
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

    /** Shows a run that has been made elsewhere. Changes to a modelled one stay on the model. */
    void present(SavedRun saved) {
        tasks.stop();
        show(
                RunRequest.asOpened(
                        saved.run().scenario(), saved.run().device().isMeasured() ? usersDevice : DeviceChoice.MODEL),
                saved);
    }

    /** Stops the run that is under way, and goes back to the settings of the one on screen. */
    public void cancel() {
        if (activity().get().isPresent()) {
            tasks.stop();
            settle();
            notices.tell("The run was cancelled.");
        }
    }

    @Override
    public void close() {
        tasks.close();
    }

    /** With {@code anyDevice}, what the chosen device cannot run as it is written runs on the model. */
    private void submit(
            Function<Progress, RunSource> reader,
            Function<Scenario, RunRequest> requestOf,
            boolean anyDevice,
            Arrival arrival) {
        AtomicReference<Optional<RunRequest>> tried = new AtomicReference<>(Optional.empty());
        Optional<Viewpoint> before = playback.viewpoint().get();
        tasks.start(
                progress -> {
                    RunSource source = reader.apply(progress);
                    RunRequest request = requestOf.apply(source.scenario());
                    tried.set(Optional.of(request));
                    SavedRun made = source.obtain(
                            new Runner(devices), anyDevice ? request.device().orModel() : request.device(), progress);
                    boolean fromFile = source instanceof RunSource.Saved;
                    Marks marks = fromFile || before.isEmpty() ? made.marks() : carriedMarks(before.get(), made.run());
                    return new Made(
                            request,
                            new SavedRun(made.run(), marks, arrival.cursor().applyAsInt(made)),
                            fromFile);
                },
                made -> {
                    show(made.request(), made.saved());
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

    private static Marks carriedMarks(Viewpoint old, Run run) {
        return old.run().scenario().source().equals(run.scenario().source())
                ? old.marks().carried(old.run(), run)
                : Marks.NONE;
    }

    /** Keeps the run on screen, and offers the model or asks about a file where that would help. */
    private void fail(Throwable failure, Optional<RunRequest> tried) {
        settle();
        notices.complain(failure);
        tried.ifPresent(request -> {
            if (failure instanceof DeviceException) {
                notices.post(new Notice(
                        Failures.explain(failure),
                        true,
                        Optional.of(
                                new Notice.Offer("Run it on the model", () -> run(request.on(DeviceChoice.MODEL))))));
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

    void show(RunRequest request, SavedRun saved) {
        RunRequest previous = shown;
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
        settle();
        if (!notes.isEmpty()) {
            notices.post(new Notice(notes, false, wayBack));
        }
        playback.show(saved);
    }

    /** Nothing is wanted any longer but what is on screen. */
    private void settle() {
        wanted.set(shown);
        notices.dismiss();
    }
}
