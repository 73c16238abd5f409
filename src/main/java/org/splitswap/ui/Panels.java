package org.splitswap.ui;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.DoubleExpression;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import org.jspecify.annotations.Nullable;
import org.splitswap.figure.Range;
import org.splitswap.figure.View;
import org.splitswap.ui.model.Lab;
import org.splitswap.ui.model.Playback;
import org.splitswap.ui.model.PoolEditor;

/**
 * The views, of which only those that a run needs are shown.
 *
 * <pre>
 *   pool     | map, graph or code      or a comparison, in place of both
 *   timeline | chart
 * </pre>
 */
final class Panels extends SplitPane {
    final PoolPanel pool;
    final TimelinePanel timeline;
    private final MapPanel map;
    private final GraphPanel graph;
    private final ChartPanel chart;
    private final SplitPane upper = new SplitPane();
    private final SplitPane lower = new SplitPane();
    private final ToggleButton chartWanted =
            Controls.styled(Controls.named("chart-toggle", new ToggleButton("Chart")), Styles.SMALL, "tight");
    private final Playback playback;
    private final Lab lab;
    private final ComparePanel compare;
    private final LivePanel live;
    private final CodePanel code;
    private boolean codeWanted;

    Panels(Playback playback, PoolEditor editor, Lab lab, DoubleExpression scale) {
        this.playback = playback;
        this.lab = lab;
        setId("panels");
        setOrientation(Orientation.VERTICAL);
        // With the width to itself, the pool is drawn larger for the back row.
        BooleanProperty wide = new SimpleBooleanProperty();
        pool = new PoolPanel(
                playback, editor, scale.multiply(Bindings.when(wide).then(1.2).otherwise(1)));
        timeline = new TimelinePanel(playback, scale);
        map = new MapPanel(playback, scale);
        graph = new GraphPanel(playback, scale);
        chart = new ChartPanel(playback, scale);
        compare = new ComparePanel(playback, lab, scale);
        live = new LivePanel(lab, scale);
        code = new CodePanel(playback);
        lab.comparison().subscribe(this::arrange);
        lab.live().subscribe(this::arrange);
        chartWanted.setMinWidth(USE_PREF_SIZE);
        chartWanted.setTooltip(new Tooltip("The pool's figures over the run  (C)"));
        pool.header.getChildren().add(chartWanted);
        chartWanted.selectedProperty().subscribe(this::arrange);
        // The chart comes up for a scenario about the pool alone, and then stays as the user leaves it.
        wide.subscribe(chartWanted::setSelected);
        playback.onRun(run -> {
            wide.set(run.scenario().isPoolOnly());
            arrange();
        });
    }

    void toggleCode() {
        codeWanted = !codeWanted;
        arrange();
    }

    void toggleChart() {
        chartWanted.setSelected(!chartWanted.isSelected());
    }

    /** The panel that the zoom keys act on. */
    ZoomPanel zoomed() {
        return timeline.getScene() == null || pool.isHover() ? pool : timeline;
    }

    /** What a view is zoomed to, if it can be. */
    Optional<Range> range(View view) {
        return Optional.ofNullable(view == View.POOL ? pool : view == View.TIMELINE ? timeline : null)
                .map(panel -> panel.axis().range());
    }

    private void arrange() {
        playback.run().ifPresent(run -> {
            boolean poolOnly = run.scenario().isPoolOnly();
            Node beside = codeWanted ? code : View.MAP.suits(run) ? map : View.GRAPH.suits(run) ? graph : null;
            fill(upper, codeWanted ? 0.44 : View.GRAPH.suits(run) ? 0.52 : 0.6, Stream.of(pool, beside));
            fill(
                    lower,
                    poolOnly ? 0.42 : 0.58,
                    Stream.of(View.TIMELINE.suits(run) ? timeline : null, chartWanted.isSelected() ? chart : null));
            boolean comparing = lab.comparison().get().isPresent();
            fill(
                    this,
                    poolOnly ? 0.64 : (comparing || codeWanted) ? 0.58 : 0.51,
                    lab.live().get().isPresent()
                            ? Stream.of(live)
                            : Stream.of(
                                    comparing ? compare : upper,
                                    lower.getItems().isEmpty() ? null : lower));
        });
    }

    /** Leaves a pane alone if it has these parts already, so that a divider stays where the user put it. */
    private static void fill(SplitPane pane, double divider, Stream<? extends @Nullable Node> parts) {
        List<Node> wanted = parts.filter(Objects::nonNull).map(Node.class::cast).toList();
        if (!pane.getItems().equals(wanted) || !Objects.equals(pane.getUserData(), divider)) {
            pane.getItems().setAll(wanted);
            pane.setDividerPositions(divider);
            pane.setUserData(divider);
        }
    }
}
