package org.splitswap.ui.panel;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import javafx.beans.binding.DoubleExpression;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.FlowPane;
import org.kordamp.ikonli.feather.Feather;
import org.splitswap.base.RightToLeft;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.show.export.data.PoolsReport;
import org.splitswap.show.figure.Detail;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.compare.PoolBars;
import org.splitswap.show.figure.compare.PoolComparison;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.history.History;
import org.splitswap.show.figure.history.HistoryFigure;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.FigureCanvas;
import org.splitswap.ui.control.WrappingLabel;
import org.splitswap.ui.model.Playback;
import org.splitswap.ui.model.PoolLab;

/** Pools side by side, at the operation that the cursor has reached or at each one up to there. */
final class AllocatorsPanel extends ZoomPanel {
    private final PoolLab lab;
    private final Map<AllocatorKind, ToggleButton> toggles = new EnumMap<>(AllocatorKind.class);
    private final Label notes = Controls.styled(Controls.named("allocator-notes", new WrappingLabel()), "status");

    /** Where the bars stay while the comparison catches up with a new run. */
    private double operation;

    private final ToggleButton historyToggle = HistoryPanel.toggle("compare-history");
    private boolean showsHistory;

    /** Each column of a history has an axis of its own, and the wheel zooms about the one under the pointer. */
    private double pointerX;

    AllocatorsPanel(Playback playback, PoolLab lab, DoubleExpression scale, Runnable toggleHistory) {
        super("allocators", "Side by side", playback, scale);
        this.lab = lab;
        FlowPane choices = new FlowPane(4, 4);
        for (AllocatorKind kind : PoolLab.ALL) {
            ToggleButton toggle = Controls.styled(
                    Controls.named("compare-" + kind.word(), new ToggleButton(PoolComparison.nameOf(kind))),
                    Styles.SMALL,
                    "tight");
            toggle.setOnAction(event -> {
                toggle.setSelected(lab.allocators().contains(kind));
                lab.toggle(kind);
            });
            toggles.put(kind, toggle);
            choices.getChildren().add(toggle);
        }
        choices.setMinHeight(USE_PREF_SIZE);
        notes.setMinHeight(USE_PREF_SIZE);
        getChildren().add(1, choices);
        getChildren().add(notes);
        historyToggle.setOnAction(event -> {
            historyToggle.setSelected(showsHistory);
            toggleHistory.run();
        });
        header.getChildren().add(historyToggle);
        header.getChildren()
                .add(Controls.named(
                        "stop-comparing-pools", Controls.iconButton(Feather.X, "Stop comparing", lab::stop)));
        lab.compared().subscribe((old, now) -> {
            toggles.forEach(
                    (kind, toggle) -> toggle.setSelected(lab.allocators().contains(kind)));
            Controls.show(choices, !lab.allocators().isEmpty());
            notes.setText(now.map(compared -> String.join(" ", compared.pools().notes()))
                    .orElse(""));
            Controls.show(notes, !notes.getText().isEmpty());
            chosen = chosen.filter(range -> now.isPresent());
            playback.viewpoint().get().ifPresent(this::describe);
            canvas.repaint();
        });
        playback.onPicture(this::describe);
        canvas.addEventHandler(
                MouseEvent.MOUSE_MOVED,
                event -> pointerX = canvas.pointer(event.getX(), 0).x());
        canvas.setTips(pointer -> HistoryPanel.tip(operationAt(pointer), pointer));
        canvas.onClick((pointer, event) -> {
            OptionalInt clicked = operationAt(pointer);
            if (clicked.isPresent()) {
                lab.current()
                        .ifPresent(
                                compared -> playback.jumpTo(compared.lockstep().cursorAfter(clicked.getAsInt())));
            } else if (pointer.target() instanceof Target.OfExtent place) {
                change(axis -> new Range(place.extent().offset(), place.extent().end()));
            } else {
                playback.select(pointer.target());
            }
        });
    }

    /** The menu that starts a comparison, for the pool's own panel. */
    static MenuButton menu(Playback playback, PoolLab lab) {
        MenuButton menu =
                Controls.styled(Controls.named("compare-allocators", new MenuButton("Compare")), Styles.SMALL, "tight");
        menu.setMinWidth(USE_PREF_SIZE);
        menu.setTooltip(new Tooltip("The same requests under other allocators  (U)"));
        playback.viewpoint().map(any -> playback.shows(Detail.FIGURES)).subscribe(shown -> Controls.show(menu, shown));
        playback.onRun(run -> {
            List<MenuItem> items = new ArrayList<>(List.of(
                    Controls.item("All allocators", () -> lab.compare(PoolLab.ALL)),
                    Controls.item("The four fits", () -> lab.compare(PoolLab.FITS)),
                    new SeparatorMenuItem()));
            AllocatorKind own = run.layout().allocator();
            PoolLab.ALL.stream()
                    .filter(kind -> kind != own)
                    .forEach(kind -> items.add(Controls.item(
                            PoolComparison.nameOf(own) + " against "
                                    + (kind == AllocatorKind.TLSF || kind == AllocatorKind.PYTORCH
                                            ? PoolComparison.nameOf(kind)
                                            : kind.word().replace('-', ' ')),
                            () -> lab.compareWith(kind))));
            menu.getItems().setAll(items);
        });
        return menu;
    }

    void showHistory(boolean on) {
        showsHistory = on;
        historyToggle.setSelected(on);
        playback.viewpoint().get().ifPresent(this::describe);
        canvas.repaint();
    }

    private Optional<HistoryFigure> history(Viewpoint viewpoint) {
        return lab.compared()
                .get()
                .filter(any -> showsHistory)
                .map(PoolLab.Compared::pools)
                .map(pools -> new HistoryFigure(
                        History.of(pools),
                        Math.min(operation, pools.operations()),
                        viewpoint.selection(),
                        viewpoint.palette()));
    }

    private OptionalInt operationAt(FigureCanvas.Pointer pointer) {
        return playback.viewpoint()
                .get()
                .flatMap(this::history)
                .map(figure -> figure.operationAt(canvas.area(), pointer.x(), pointer.y()))
                .orElse(OptionalInt.empty());
    }

    private void describe(Viewpoint viewpoint) {
        lab.current().ifPresent(compared -> {
            double at = compared.lockstep().operationAt(viewpoint.cursor());
            status.setText(RightToLeft.isolateIn(compared.pools().heading((int) Math.ceil(at)))
                    + (at == Math.floor(at) ? "" : ", under way"));
            status.setTooltip(
                    showsHistory
                            ? null
                            : Controls.tooltip(
                                    new PoolBars(compared.pools(), at, Target.none(), viewpoint.palette()).key()));
            canvas.setAccessibleText(String.join("\n", PoolsReport.table(compared.pools(), (int) at, (int) at)));
        });
    }

    @Override
    void draw(Sketch sketch, Rect area, Viewpoint viewpoint) {
        lab.current().ifPresent(compared -> operation = compared.lockstep().operationAt(viewpoint.position()));
        history(viewpoint).ifPresent(figure -> figure.draw(sketch, area, range()));
        lab.compared()
                .get()
                .filter(any -> !showsHistory)
                .ifPresent(compared -> new PoolBars(
                                compared.pools(), operation, viewpoint.selection(), viewpoint.palette())
                        .draw(sketch, area, range()));
    }

    @Override
    Axis axis(Viewpoint viewpoint) {
        return history(viewpoint)
                .map(figure -> figure.axisAt(canvas.area(), range(), pointerX))
                .orElseGet(() -> PoolBars.axis(canvas.area(), range()));
    }

    @Override
    Range limit(Range range, Run run) {
        return range.within(whole(), 2);
    }

    @Override
    double centre(Viewpoint viewpoint, Range range) {
        return range.from() + range.length() / 2;
    }

    @Override
    public void fit() {
        change(axis -> whole());
    }

    private Range range() {
        return chosen.or(() ->
                        lab.compared().get().map(compared -> compared.pools().usualRange()))
                .orElseGet(this::whole)
                .within(whole(), 1);
    }

    private Range whole() {
        return lab.compared().get().map(compared -> compared.pools().whole()).orElse(new Range(0, 1));
    }
}
