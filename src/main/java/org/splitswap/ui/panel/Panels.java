package org.splitswap.ui.panel;

import atlantafx.base.theme.Styles;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.application.Platform;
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
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.StackPane;
import org.splitswap.base.trace.Trace;
import org.splitswap.course.lesson.WindowPart;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.buddy.PoolEvent;
import org.splitswap.show.figure.View;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.timeline.TimelineGeometry;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.Theme;
import org.splitswap.ui.dialog.ViewsOnScreen;
import org.splitswap.ui.model.Models;
import org.splitswap.ui.model.Playback;

/**
 * The views, of which only those that a run needs are shown, or those that a lesson or a presenter asks for.
 *
 * <pre>
 *   pool     | map, graph or code      or a comparison, in place of both
 *   timeline | chart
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

    final PoolPanel pool;
    public final TimelinePanel timeline;

    private final Map<WindowPart, Panel> views = new EnumMap<>(WindowPart.class);
    private final SplitPane upper = Controls.named("upper", new SplitPane());
    private final SplitPane lower = Controls.named("lower", new SplitPane());
    private final ToggleButton chartWanted =
            Controls.styled(Controls.named("chart-toggle", new ToggleButton("Chart")), Styles.SMALL, "tight");
    private final Models models;
    private final DoubleExpression wantedScale;
    private final DoubleProperty scale = new SimpleDoubleProperty(1);

    /** While presenting, a view's title and figures grow with it. Otherwise this is 0, and they are as large as controls. */
    private final DoubleProperty headerScale = new SimpleDoubleProperty();

    private final BooleanProperty poolAlone = new SimpleBooleanProperty();
    private final ComparePanel compare;
    private final LivePanel live;
    private List<WindowPart> shown = List.of();

    public Panels(Models models, DoubleExpression wantedScale) {
        this.models = models;
        this.wantedScale = wantedScale;
        Playback playback = models.playback();
        setId("panels");
        setOrientation(Orientation.VERTICAL);
        setMinSize(0, 0);
        // With the width to itself, the pool is drawn larger for the back row.
        pool = new PoolPanel(
                models, scale.multiply(Bindings.when(poolAlone).then(1.2).otherwise(1)));
        timeline = new TimelinePanel(models.workbench(), scale);
        views.putAll(Map.of(
                WindowPart.POOL,
                pool,
                WindowPart.TIMELINE,
                timeline,
                WindowPart.MAP,
                new MapPanel(playback, scale),
                WindowPart.GRAPH,
                new GraphPanel(playback, scale),
                WindowPart.CHART,
                new ChartPanel(playback, scale),
                WindowPart.CODE,
                new CodePanel(playback, scale)));
        compare = new ComparePanel(playback, models.lab(), scale);
        live = new LivePanel(playback, models.lab(), scale);
        chartWanted.setMinWidth(USE_PREF_SIZE);
        chartWanted.setTooltip(new Tooltip("The pool's figures over the run  (C)"));
        pool.header.getChildren().add(chartWanted);
        Stream.concat(views.values().stream(), Stream.of(compare, live))
                .forEach(panel -> panel.header
                        .styleProperty()
                        .bind(headerScale.map(
                                factor -> factor.doubleValue() > 0 ? Theme.fontSize(factor.doubleValue()) : "")));
        // The chart comes up for a scenario about the pool alone, and then stays as the user leaves it.
        BooleanProperty poolOnly = new SimpleBooleanProperty();
        poolOnly.subscribe(chartWanted::setSelected);
        playback.onRun(run -> {
            poolOnly.set(run.scenario().isPoolOnly());
            arrange();
        });
        Stream.of(
                        models.lab().comparison(),
                        models.lab().live(),
                        models.tutor().shownCard(),
                        models.display().enlarged(),
                        chartWanted.selectedProperty(),
                        playback.futureHidden())
                .forEach(cause -> cause.addListener((property, old, now) -> arrange()));
        Stream.of(
                        widthProperty(),
                        heightProperty(),
                        wantedScale,
                        models.display().presenting())
                .forEach(cause -> cause.addListener((property, old, now) -> rescale()));
        Stream.of(this, upper, lower).forEach(this::rememberDivider);
        Label noRun = Controls.named("no-run", new Label());
        noRun.textProperty()
                .bind(models.workbench()
                        .activity()
                        .map(activity ->
                                activity.isPresent() ? "Preparing the first run…" : "There is no run to show yet."));
        getItems().add(Controls.styled(new StackPane(noRun), "card-panel"));
    }

    /** While one view is enlarged, the code takes its place. */
    public void toggleCode() {
        if (models.display().enlarged().get().isPresent()) {
            models.display().toggleEnlarged(WindowPart.CODE);
            return;
        }
        models.display().remember(Map.of("code", codeWanted() ? 0.0 : 1.0));
        arrange();
    }

    public void toggleChart() {
        if (models.display().enlarged().get().isPresent()) {
            models.display().toggleEnlarged(WindowPart.CHART);
            return;
        }
        chartWanted.setSelected(!chartWanted.isSelected());
    }

    /** The view that the zoom keys act on: the one under the pointer, else the one with the focus, else the first on screen. */
    public Optional<Zoomable> zoomed() {
        List<Panel> onScreen = Stream.of(WindowPart.TIMELINE, WindowPart.POOL, WindowPart.GRAPH)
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
        return Optional.ofNullable(view == View.POOL ? pool : view == View.TIMELINE ? timeline : null)
                .filter(panel -> panel.getScene() != null)
                .map(panel -> panel.axis().range());
    }

    @Override
    public View leading(Run run) {
        return picked(run).stream()
                .flatMap(part -> part.view().stream())
                .findFirst()
                .orElse(View.usualFor(run));
    }

    private boolean codeWanted() {
        return models.display().remembered("code").orElse(0.0) > 0;
    }

    /** The views that a presenter or a lesson asks for, of those that the run has. */
    private List<WindowPart> picked(Run run) {
        return models
                .display()
                .enlarged()
                .get()
                .map(List::of)
                .or(() -> models.tutor()
                        .shownCard()
                        .get()
                        .map(shownCard -> shownCard.card().show()))
                .orElse(List.of())
                .stream()
                .filter(part -> part != WindowPart.CONTROLS && part.suits(run))
                .toList();
    }

    private List<WindowPart> usual(Run run) {
        return Stream.of(WindowPart.values())
                .filter(part -> part.suits(run)
                        && switch (part) {
                            // A graph whose tasks ask for no memory has a better use for the pool's room.
                            case POOL ->
                                run.tasks().isEmpty()
                                        || run.trace()
                                                .next(Trace.START, PoolEvent.class::isInstance)
                                                .isPresent();
                            case TIMELINE -> true;
                            case MAP, GRAPH -> !codeWanted();
                            case CHART -> chartWanted.isSelected();
                            case CODE -> codeWanted();
                            case CONTROLS -> false;
                        })
                .toList();
    }

    private void arrange() {
        models.playback().run().ifPresent(run -> {
            boolean free = picked(run).isEmpty();
            shown = free ? usual(run) : picked(run);
            boolean poolOnly = run.scenario().isPoolOnly();
            // A comparison is of whole runs, so it would give a hidden future away.
            boolean comparing = models.lab().comparison().get().isPresent()
                    && !models.playback().hidesFuture();
            poolAlone.set(free && poolOnly);
            Controls.show(chartWanted, free);
            fill(
                    upper,
                    shown.contains(WindowPart.CODE) ? 0.44 : shown.contains(WindowPart.GRAPH) ? 0.52 : 0.6,
                    panelsOf(WindowPart.POOL, WindowPart.MAP, WindowPart.GRAPH, WindowPart.CODE));
            fill(lower, poolOnly ? 0.42 : 0.58, panelsOf(WindowPart.TIMELINE, WindowPart.CHART));
            List<Node> rows = Stream.<Node>of(comparing ? compare : upper, lower)
                    .filter(row ->
                            !(row instanceof SplitPane pane && pane.getItems().isEmpty()))
                    .toList();
            fill(
                    this,
                    poolOnly
                            ? (free ? 0.64 : 0.58)
                            : (comparing || (free && shown.contains(WindowPart.CODE))) ? 0.58 : 0.51,
                    models.lab().live().get().isPresent() ? List.of(live) : rows);
            rescale();
        });
    }

    private List<Node> panelsOf(WindowPart... parts) {
        return Stream.of(parts).filter(shown::contains).<Node>map(views::get).toList();
    }

    /** In steps of a twentieth, like the window's own scale. */
    private void rescale() {
        int columns = Math.min(
                2,
                Math.max(1, Math.max(upper.getItems().size(), lower.getItems().size())));
        double room = Math.min(
                getWidth() / LEAST_WIDTHS.get(getItems().contains(compare) ? 1 : columns - 1),
                getHeight() / leastHeight());
        boolean pickedOut =
                models.playback().run().filter(run -> !picked(run).isEmpty()).isPresent();
        scale.set(Math.max(
                0.8, Math.floor(20 * Math.min(room, wantedScale.get() * (pickedOut ? PICKED_OUT : 1)) + 1e-6) / 20));
        headerScale.set(
                models.display().presenting().get() ? Math.min(scale.get(), getWidth() / columns / HEADER_WIDTH) : 0);
    }

    /** A presenter's views give up their spare height for larger type. */
    private double leastHeight() {
        double usual = LEAST_HEIGHTS.get(Math.max(0, getItems().size() - 1));
        if (!models.display().presenting().get()
                || getItems().contains(compare)
                || getItems().contains(live)) {
            return usual;
        }
        double rows = models.playback()
                .run()
                .map(run -> TimelineGeometry.leastHeight(run.timeline()))
                .orElse(0.0);
        ToDoubleFunction<WindowPart> needed = part -> switch (part) {
            case TIMELINE -> 1.3 * rows + 40;
            case CODE, CHART -> 240;
            case POOL, GRAPH -> 260;
            case MAP, CONTROLS -> 280;
        };
        double both = Stream.of(true, false)
                .mapToDouble(below -> shown.stream()
                        .filter(part -> below == (part == WindowPart.TIMELINE || part == WindowPart.CHART))
                        .mapToDouble(needed)
                        .max()
                        .orElse(0))
                .sum();
        return Math.min(usual, Math.max(1, both));
    }

    /** Leaves a pane alone if it has these parts already, so that a divider stays where the user put it. */
    private void fill(SplitPane pane, double divider, List<Node> parts) {
        String arrangement =
                parts.stream().map(Node::getId).collect(Collectors.joining(" ", "", " " + Math.round(100 * divider)));
        if (!arrangement.equals(pane.getUserData())) {
            pane.getItems().setAll(parts);
            Runnable place = () -> pane.setDividerPositions(
                    models.display().remembered(arrangement).orElse(divider));
            place.run();
            // A part that has just come in has no size yet, and the pane would leave it so.
            Platform.runLater(() -> {
                if (arrangement.equals(pane.getUserData())) {
                    applyCss();
                    layout();
                    place.run();
                }
            });
            pane.setUserData(arrangement);
        }
    }

    private void rememberDivider(SplitPane pane) {
        pane.addEventHandler(MouseEvent.MOUSE_RELEASED, event -> {
            if (event.getTarget() instanceof Node node
                    && Stream.of(node, node.getParent())
                            .anyMatch(part -> part != null
                                    && pane.equals(part.getParent())
                                    && part.getStyleClass().contains("split-pane-divider"))) {
                models.display().remember(Map.of(String.valueOf(pane.getUserData()), pane.getDividerPositions()[0]));
            }
        });
    }
}
