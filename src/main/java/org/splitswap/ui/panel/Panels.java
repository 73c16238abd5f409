package org.splitswap.ui.panel;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.DoubleExpression;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.splitswap.course.lesson.WindowPart;
import org.splitswap.run.result.Run;
import org.splitswap.show.figure.View;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.warp.WarpFigure;
import org.splitswap.ui.ProgramKind;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.Panel;
import org.splitswap.ui.control.Theme;
import org.splitswap.ui.control.Zoomable;
import org.splitswap.ui.dialog.ViewsOnScreen;
import org.splitswap.ui.into.StepIn;
import org.splitswap.ui.model.Display;
import org.splitswap.ui.model.Models;
import org.splitswap.ui.model.Playback;
import org.splitswap.ui.warp.WarpStepper;

/**
 * The views, of which only those that a run needs are shown, or those that a lesson or a presenter asks for.
 *
 * <pre>
 *   pool     | map, graph or code      or a comparison, in place of both
 *   timeline | chart or history
 * </pre>
 *
 * <p>While the host loop is being written:
 *
 * <pre>
 *   editor | map, or in its place the calls, a task or a comparison
 *          | timeline
 * </pre>
 */
public final class Panels extends SplitPane implements ViewsOnScreen {
    /** What a view needs to be legible, alone and where two share the width or the height. */
    private static final List<Double> LEAST_WIDTHS = List.of(640.0, 900.0);

    private static final List<Double> LEAST_HEIGHTS = List.of(400.0, 580.0);

    /** A view that has been picked out is drawn this much larger, as far as there is room. */
    private static final double PICKED_OUT = 1.6;

    /** What the longest line of figures needs beside its title. */
    private static final double HEADER_WIDTH = 640;

    /** What a comparison needs beside the editor, where it has less time to show. */
    private static final double COMPARISON_WIDTH = 720;

    /** Beside the editor, the view above the timeline gives up some height. */
    private static final double WRITING_HEIGHT = 540;

    /** The editor's share of the width: a line of 80 characters on the smallest laptop. */
    private static final double EDITOR_SHARE = 0.52;

    public final CodeViews code;
    public final WarpStepper warps;
    public final StepIn stepIn;
    final PoolPanel pool;
    public final TimelinePanel timeline;

    private final Map<WindowPart, Panel> views = new EnumMap<>(WindowPart.class);
    private final SplitPane upper = Controls.named("upper", new SplitPane());
    private final SplitPane lower = Controls.named("lower", new SplitPane());
    private final SplitPane beside = Controls.named("beside", new SplitPane());
    private final Splits splits;
    private final WantedViews wanted;

    private final Models models;
    private final DoubleExpression wantedScale;
    private final DoubleProperty scale = new SimpleDoubleProperty(1);

    /** While presenting, a view's title and figures grow with it. Otherwise this is 0, and they are as large as controls. */
    private final DoubleProperty headerScale = new SimpleDoubleProperty();

    private final BooleanProperty poolAlone = new SimpleBooleanProperty();
    private final ComparePanel compare;
    private final AllocatorsPanel allocators;
    private final LivePanel live;
    private List<WindowPart> shown = List.of();
    private Optional<Region> task = Optional.empty();

    public Panels(Models models, DoubleExpression wantedScale) {
        this.models = models;
        this.wantedScale = wantedScale;
        Playback playback = models.playback();
        setId("panels");
        setOrientation(Orientation.VERTICAL);
        setMinSize(0, 0);
        beside.setOrientation(Orientation.VERTICAL);
        beside.setMinWidth(0);
        splits = new Splits(models.display(), this, upper, lower, beside);
        warps = new WarpStepper(models.workbench());
        stepIn = new StepIn(models);
        code = new CodeViews(models, this, wantedScale);
        wanted = new WantedViews(models, code);
        // With the width to itself, the pool is drawn larger for the back row.
        pool = new PoolPanel(
                models, scale.multiply(Bindings.when(poolAlone).then(1.2).otherwise(1)));
        timeline = new TimelinePanel(models.workbench(), stepIn, scale);
        views.put(WindowPart.POOL, pool);
        views.put(WindowPart.TIMELINE, timeline);
        views.put(WindowPart.MAP, new MapPanel(models, stepIn, scale));
        views.put(WindowPart.GRAPH, new GraphPanel(playback, scale));
        views.put(WindowPart.CHART, new ChartPanel(playback, scale));
        views.put(WindowPart.HISTORY, new HistoryPanel(playback, scale));
        compare = new ComparePanel(playback, models.lab(), scale);
        allocators = new AllocatorsPanel(playback, models.lab().pools(), scale, this::toggleHistory);
        live = new LivePanel(playback, models.lab(), scale);

        pool.header
                .getChildren()
                .addAll(List.of(AllocatorsPanel.menu(playback, models.lab().pools()), wanted.history, wanted.chart));
        Stream.concat(views.values().stream(), Stream.of(compare, allocators, live))
                .forEach(this::adopt);
        followChanges();
        Label noRun = Controls.named("no-run", new Label());
        noRun.textProperty()
                .bind(models.workbench()
                        .activity()
                        .map(activity ->
                                activity.isPresent() ? "Preparing the first run…" : "There is no run to show yet."));
        getItems().add(Controls.styled(new StackPane(noRun), "card-panel"));
    }

    private void followChanges() {
        Playback playback = models.playback();
        playback.onRun(run -> arrange());
        Stream.of(
                        models.lab().comparison(),
                        models.lab().pools().compared(),
                        models.lab().live(),
                        models.tutor().shownCard(),
                        models.coach().shown(),
                        models.display().enlarged(),
                        models.display().writing(),
                        models.display().written(),
                        code.called,
                        code.callsWanted,
                        wanted.chart.selectedProperty(),
                        wanted.history.selectedProperty(),
                        playback.futureHidden())
                .forEach(cause -> cause.addListener((property, old, now) -> arrange()));
        Stream.of(
                        widthProperty(),
                        heightProperty(),
                        beside.widthProperty(),
                        wantedScale,
                        models.display().presenting())
                .forEach(cause -> cause.addListener((property, old, now) -> rescale()));
    }

    /** Whether the editor and the views beside it are on screen. */
    public boolean isWriting() {
        return models.display().writing().get()
                && models.playback().run().filter(code.kind()::isIn).isPresent()
                && models.lab().live().get().isEmpty();
    }

    /** What to show above the timeline while the loop is being written: what it is being written for. */
    public void showTask(Optional<Region> card) {
        task = card;
        arrange();
    }

    /** While one view is enlarged, the code takes its place. While it is being written, this closes the editor. */
    public void toggleCode() {
        Display display = models.display();
        boolean wasCalled = code.called.get() && shown.contains(WindowPart.CODE);
        if (isWriting()) {
            display.write(false);
        } else if (display.enlarged().get().isPresent()) {
            display.toggleEnlarged(WindowPart.CODE);
        } else {
            display.remember(Map.of("code", wanted.codeWanted() || wasCalled ? 0.0 : 1.0));
        }
        code.called.set(false);
        arrange();
    }

    /** Has a panel's header grow with its view while presenting. */
    <P extends Panel> P adopt(P panel) {
        panel.header
                .styleProperty()
                .bind(headerScale.map(factor -> factor.doubleValue() > 0 ? Theme.fontSize(factor.doubleValue()) : ""));
        return panel;
    }

    public void toggleChart() {
        wanted.toggle(WindowPart.CHART);
    }

    public void toggleHistory() {
        wanted.toggle(WindowPart.HISTORY);
    }

    /** The view that the zoom keys act on: the one under the pointer, else the one with the focus, else the first on screen. */
    public Optional<Zoomable> zoomed() {
        if (comparesPools()) {
            return Optional.of(allocators);
        }
        List<Panel> onScreen = Stream.of(WindowPart.TIMELINE, WindowPart.POOL, WindowPart.GRAPH, WindowPart.HISTORY)
                .map(views::get)
                .filter(panel -> panel.getScene() != null)
                .toList();
        return Stream.of(
                        onScreen.stream().filter(Node::isHover),
                        onScreen.stream().filter(Node::isFocusWithin),
                        onScreen.stream())
                .flatMap(Function.identity())
                .map(Zoomable.class::cast)
                .findFirst();
    }

    @Override
    public Optional<Range> range(View view) {
        return views.get(WindowPart.valueOf(view.name())) instanceof ZoomPanel panel && panel.getScene() != null
                ? Optional.of(panel.axis().range())
                : Optional.empty();
    }

    @Override
    public View leading(Run run) {
        return wanted.picked(run).stream()
                .flatMap(part -> part.view().stream())
                .findFirst()
                .orElse(shown.contains(WindowPart.HISTORY) ? View.HISTORY : View.usualFor(run));
    }

    /** Whether pools are side by side on screen. A question about what comes next needs the pool itself. */
    public boolean comparesPools() {
        return models.lab().pools().compared().get().isPresent()
                && !isWriting()
                && !(models.playback().hidesFuture()
                        && models.tutor().shownCard().get().isPresent());
    }

    private void arrange() {
        models.playback().run().ifPresent(run -> {
            // A comparison is of whole runs, so it would give a hidden future away.
            boolean comparing = models.lab().comparison().get().isPresent()
                    && !models.playback().hidesFuture();
            if (run.launch().isPresent()) {
                arrangeLaunch(run);
            } else if (isWriting()) {
                arrangeForWriting(comparing);
            } else {
                arrangeViews(run, comparing);
            }
            rescale();
        });
    }

    /** The source stands beside a narrow warp and above a wide one. An exercise's task has the room below its short kernel. */
    private void arrangeLaunch(Run run) {
        shown = List.of(WindowPart.WARP);
        boolean sideBySide = isWriting() || WarpFigure.fitsBesideSource(run);
        boolean sourceAlone = wanted.picked(run).equals(List.of(WindowPart.CODE)) && !isWriting();
        List<Node> source = Stream.<Node>concat(Stream.of(code.editor(ProgramKind.KERNEL)), task.stream())
                .toList();
        setOrientation(sideBySide ? Orientation.HORIZONTAL : Orientation.VERTICAL);
        splits.fill(
                new Splits.Filling(upper, 0, List.of()),
                new Splits.Filling(lower, 0, List.of()),
                new Splits.Filling(
                        beside, ViewHeights.ofAnswer(models.coach().shown().get()), source),
                new Splits.Filling(
                        this,
                        task.isPresent() ? EDITOR_SHARE : sideBySide ? 0.48 : 0.33,
                        sourceAlone ? List.of(beside) : List.of(beside, code.warp())));
    }

    private void arrangeForWriting(boolean comparing) {
        Node above = code.callsWanted.get() && code.kind() == ProgramKind.HOST_LOOP
                ? code.calls()
                : task.orElse(comparing ? compare : views.get(WindowPart.MAP));
        shown = List.of(WindowPart.TIMELINE);
        setOrientation(Orientation.HORIZONTAL);
        splits.fill(
                new Splits.Filling(upper, 0, List.of()),
                new Splits.Filling(lower, 0, List.of()),
                new Splits.Filling(beside, 0.52, List.of(above, timeline)),
                new Splits.Filling(this, EDITOR_SHARE, List.of(code.editor(code.kind()), beside)));
    }

    private void arrangeViews(Run run, boolean comparing) {
        boolean free = wanted.picked(run).isEmpty();
        shown = free ? wanted.usual(run) : wanted.picked(run);
        boolean poolOnly = run.scenario().isPoolOnly();
        poolAlone.set(free && poolOnly && !shown.contains(WindowPart.HISTORY));
        Controls.show(wanted.chart, free);
        Controls.show(wanted.history, free);
        boolean history = shown.contains(WindowPart.HISTORY);
        allocators.showHistory(history);
        // Code that a click has called for takes the pool's place, so that nothing moves under the pointer.
        boolean codeStays = shown.contains(WindowPart.CODE) && (!free || wanted.codeWanted());
        List<Node> above = comparing
                ? List.of()
                : codeStays
                        ? panelsOf(WindowPart.POOL, WindowPart.MAP, WindowPart.GRAPH, WindowPart.CODE)
                        : panelsOf(WindowPart.POOL, WindowPart.CODE, WindowPart.MAP, WindowPart.GRAPH);
        List<Node> below = comparing && shown.contains(WindowPart.CODE)
                ? panelsOf(WindowPart.TIMELINE, WindowPart.CODE)
                : comparing && wanted.pageCompares()
                        ? List.of()
                        : panelsOf(WindowPart.TIMELINE, WindowPart.CHART, WindowPart.HISTORY);
        List<Node> rows = Stream.<Node>of(comparing ? compare : upper, lower)
                .filter(row -> !(row.equals(upper) && above.isEmpty()) && !(row.equals(lower) && below.isEmpty()))
                .toList();
        setOrientation(Orientation.VERTICAL);
        splits.fill(
                new Splits.Filling(beside, 0, List.of()),
                new Splits.Filling(upper, codeStays ? 0.44 : shown.contains(WindowPart.GRAPH) ? 0.52 : 0.6, above),
                new Splits.Filling(lower, poolOnly ? 0.42 : 0.58, below),
                new Splits.Filling(
                        this,
                        poolOnly
                                ? (history ? 0.48 : free ? 0.64 : 0.58)
                                : (comparing || (free && codeStays)) ? 0.58 : 0.51,
                        models.lab().live().get().isPresent()
                                ? List.of(live)
                                : comparesPools() ? List.of(allocators) : rows));
    }

    private List<Node> panelsOf(WindowPart... parts) {
        return Stream.of(parts)
                .filter(shown::contains)
                .<Node>map(part -> part == WindowPart.CODE ? code.code(scale) : views.get(part))
                .toList();
    }

    /** In steps of a twentieth, like the window's own scale. */
    private void rescale() {
        int widest = Math.max(upper.getItems().size(), lower.getItems().size());
        int columns = isWriting() || widest > 1 ? 2 : 1;
        double room = isWriting()
                ? Math.min(
                        beside.getWidth()
                                / (beside.getItems().contains(compare) ? COMPARISON_WIDTH : LEAST_WIDTHS.get(0)),
                        getHeight() / WRITING_HEIGHT)
                : Math.min(
                        getWidth()
                                / LEAST_WIDTHS.get(getItems().contains(compare) || comparesPools() ? 1 : columns - 1),
                        getHeight() / leastHeight());
        boolean pickedOut = models.playback()
                .run()
                .filter(run -> !wanted.picked(run).isEmpty())
                .isPresent();
        scale.set(Math.max(
                0.8, Math.floor(20 * Math.min(room, wantedScale.get() * (pickedOut ? PICKED_OUT : 1)) + 1e-6) / 20));
        headerScale.set(
                models.display().presenting().get() ? Math.min(scale.get(), getWidth() / columns / HEADER_WIDTH) : 0);
    }

    private double leastHeight() {
        if (comparesPools()) {
            return ViewHeights.ofPools(models.lab().pools());
        }
        double usual = LEAST_HEIGHTS.get(Math.max(0, getItems().size() - 1));
        boolean tight = models.display().presenting().get() && Collections.disjoint(getItems(), List.of(compare, live));
        Optional<Run> run = models.playback().run();
        return tight ? Math.min(usual, ViewHeights.presenting(shown, run)) : usual;
    }
}
