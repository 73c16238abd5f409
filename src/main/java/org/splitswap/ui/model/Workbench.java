package org.splitswap.ui.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Progress;
import org.splitswap.base.Times;
import org.splitswap.cluster.KernelKind;
import org.splitswap.pipeline.FrameStage;
import org.splitswap.pipeline.RingSettings;
import org.splitswap.run.BackgroundRuns;
import org.splitswap.run.DeviceChoice;
import org.splitswap.run.Devices;
import org.splitswap.run.Failures;
import org.splitswap.run.Live;
import org.splitswap.run.Run;
import org.splitswap.run.Runner;
import org.splitswap.scenario.Scenario;
import org.splitswap.scenario.WorkloadSpec;
import org.splitswap.sched.SchedulerSettings;
import org.splitswap.trace.Span;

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
    record Landing(ToIntFunction<Run> cursor, Consumer<Optional<Throwable>> then) {
        Landing(ToIntFunction<Run> cursor) {
            this(cursor, failure -> {});
        }
    }

    /** Often enough to look alive, and seldom enough to take nothing from a run on a CPU device. */
    private static final long PROGRESS_NANOS = 200 * Times.MILLISECOND;

    private final Devices devices;
    private final Executor windowThread;
    private final Playback playback = new Playback();
    private final BackgroundRuns background = new BackgroundRuns();
    private final ReadOnlyObjectWrapper<Optional<Activity>> activity = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ReadOnlyObjectWrapper<Optional<Notice>> notice = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ReadOnlyObjectWrapper<Request> wanted;
    private final List<Runnable> workEnded = new ArrayList<>();
    private Request shown;
    private long requests;

    public Workbench(Scenario scenario, Devices devices, DeviceChoice device, Executor windowThread) {
        this.devices = devices;
        this.windowThread = windowThread;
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
        return activity.getReadOnlyProperty();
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

    public Optional<Scenario> original() {
        return wanted.get().original();
    }

    /** Calls a listener now, and whenever the scenario, the device or the original may have changed. */
    public void onSettings(Runnable listener) {
        wanted.addListener((property, old, now) -> listener.run());
        listener.run();
    }

    /** Makes the first run, and then calls back with its failure, if it failed. */
    public void start(ToIntFunction<Run> cursor, Consumer<Optional<Throwable>> then) {
        run(wanted.get(), new Landing(cursor, then));
    }

    public void open(Scenario scenario) {
        open(() -> scenario);
    }

    /** Opens a scenario that takes time to read. */
    public void open(Supplier<Scenario> reader) {
        DeviceChoice device = device();
        submit(
                () -> fitDevice(new Request(reader.get(), device, Optional.empty(), List.of())),
                new Landing(run -> run.trace().endOfStep(1)));
    }

    public void revert() {
        original().ifPresent(this::open);
    }

    /** Runs the same scenario again, which on a real device measures it afresh. */
    public void rerun() {
        run(new Request(scenario(), device(), original(), List.of()), samePlace());
    }

    public void setDevice(DeviceChoice device) {
        boolean real = !device.equals(DeviceChoice.MODEL) && !device.equals(DeviceChoice.AUTO);
        change(scenario(), device, real ? "A real device takes its own time" : "");
    }

    public void setSets(int sets) {
        setRing(ring -> ring.sets = sets, "");
    }

    void setRing(Consumer<RingSettings.Draft> edit, String hiddenByFixedTimes) {
        if (scenario().pipeline().isPresent()) {
            change(scenario().withRing(edit), device(), hiddenByFixedTimes);
        }
    }

    public void setScheduler(UnaryOperator<SchedulerSettings> edit) {
        scenario()
                .tasks()
                .ifPresent(tasks -> change(scenario().withScheduler(edit.apply(tasks.scheduler())), device(), ""));
    }

    public void setPoints(int points) {
        setWorkload(
                workload -> workload.withPoints(new WorkloadSpec.Generated(points)),
                "The number of points would change nothing");
    }

    public void setKernel(KernelKind kernel) {
        setWorkload(workload -> workload.withKernel(kernel), "The kernel would change nothing");
    }

    /** Stops the run that is under way, and goes back to the settings of the one on screen. */
    public void cancel() {
        if (activity.get().isPresent()) {
            background.cancel();
            requests++;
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
        background.close();
    }

    /** Runs a changed copy of the scenario, and keeps the original one click away. */
    void runChanged(Scenario changed, DeviceChoice device, List<String> notes, Landing landing) {
        Scenario original = original().orElse(scenario());
        boolean same = changed.withTitle(original.title()).equals(original);
        // A title such as "Two sets" may no longer be true, and it goes on exports.
        Scenario titled = same ? original : changed.withTitle(original.title() + " (changed)");
        run(new Request(titled, device, same ? Optional.empty() : Optional.of(original), notes), landing);
    }

    private void setWorkload(UnaryOperator<WorkloadSpec> edit, String hiddenByFixedTimes) {
        scenario()
                .pipeline()
                .filter(pipeline -> !edit.apply(pipeline.workload()).equals(pipeline.workload()))
                .ifPresent(pipeline -> change(
                        scenario().withPipeline(pipeline.withWorkload(edit.apply(pipeline.workload()))),
                        device(),
                        hiddenByFixedTimes));
    }

    /** Applies a setting. If fixed stage times would hide it, which the last argument says, they are dropped. */
    private void change(Scenario changed, DeviceChoice device, String hiddenByFixedTimes) {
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

    /** A device that was picked for one scenario must not stop another from opening. */
    private static Request fitDevice(Request request) {
        return request.device().equals(DeviceChoice.MODEL)
                ? request
                : new Request(request.scenario(), DeviceChoice.AUTO, request.original(), request.notes());
    }

    /** The same share of the way through the new run, so that its timeline is as full as the old one was. */
    private Landing samePlace() {
        int step = playback.run()
                .map(old -> old.trace().stepAt(playback.cursor().get()))
                .orElse(1);
        int steps = playback.run().map(Run::steps).orElse(1);
        return new Landing(run ->
                run.trace().endOfStep(step <= 1 ? step : (int) Math.round((double) step * run.steps() / steps)));
    }

    private void run(Request request, Landing landing) {
        wanted.set(request);
        submit(() -> request, landing);
    }

    /** Calls a listener whenever work in the background ends, is cancelled, or is replaced. */
    void onWorkEnded(Runnable listener) {
        workEnded.add(listener);
    }

    /** Runs the pipeline until it is paused, and then shows its last seconds, at the last frame. */
    void runLive(Live live) {
        Request request = wanted.get();
        inBackground(
                (runner, progress) -> runner.runLive(request.scenario(), request.device(), live, progress),
                run -> {
                    List<Span<FrameStage>> gaps = run.timeline().gaps().spans();
                    show(
                            new Request(
                                    request.scenario(),
                                    request.device(),
                                    request.original(),
                                    List.of("These are the live run's last seconds."
                                            + (run.scenario().equals(request.scenario())
                                                    ? ""
                                                    : " It ran with no fault and no steps."))),
                            run,
                            gaps.isEmpty()
                                    ? run.trace().last()
                                    : gaps.get(gaps.size() - 1).startEvent());
                },
                failure -> {});
    }

    /** Makes runs that do not replace the one on screen. */
    void runAside(BiFunction<Runner, Progress, List<Run>> work, Consumer<List<Run>> then) {
        inBackground(
                work,
                runs -> {
                    settle(null);
                    then.accept(runs);
                },
                failure -> {});
    }

    private void submit(Supplier<Request> source, Landing landing) {
        record Made(Request request, Run run, int cursor) {}
        inBackground(
                (runner, progress) -> {
                    Request request = source.get();
                    Run run = runner.run(request.scenario(), request.device(), progress);
                    return new Made(request, run, landing.cursor().applyAsInt(run));
                },
                made -> {
                    show(made.request(), made.run(), made.cursor());
                    landing.then().accept(Optional.empty());
                },
                failure -> landing.then().accept(Optional.of(failure)));
    }

    /** Replaces any work that is under way. Only the newest work's outcome reaches the window. */
    private <T> void inBackground(
            BiFunction<Runner, Progress, T> work, Consumer<T> then, Consumer<Throwable> otherwise) {
        long number = ++requests;
        Executor ifCurrent = action -> windowThread.execute(() -> {
            if (number == requests) {
                action.run();
            }
        });
        Progress progress = Progress.throttled(
                PROGRESS_NANOS,
                true,
                (words, share) -> ifCurrent.execute(() -> activity.set(Optional.of(new Activity(words, share)))));
        workEnded.forEach(Runnable::run);
        activity.set(Optional.of(new Activity("Starting", Progress.UNKNOWN)));
        background.replace(() -> {
            try {
                T outcome = work.apply(new Runner(devices), progress);
                ifCurrent.execute(() -> then.accept(outcome));
            } catch (RuntimeException | Error e) {
                ifCurrent.execute(() -> {
                    settle(new Notice(Failures.explain(e), true));
                    otherwise.accept(e);
                });
            }
        });
    }

    private void show(Request request, Run run, int cursor) {
        shown = request;
        String notes =
                Stream.concat(request.notes().stream(), run.notes().stream()).collect(Collectors.joining(" "));
        settle(notes.isEmpty() ? null : new Notice(notes, false));
        playback.show(run, cursor);
    }

    private void settle(@Nullable Notice news) {
        workEnded.forEach(Runnable::run);
        wanted.set(shown);
        activity.set(Optional.empty());
        notice.set(Optional.ofNullable(news));
    }
}
