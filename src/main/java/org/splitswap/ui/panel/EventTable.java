package org.splitswap.ui.panel;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import java.util.function.Function;
import java.util.function.IntFunction;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.collections.ObservableList;
import javafx.collections.ObservableListBase;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import org.splitswap.base.RightToLeft;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Entry;
import org.splitswap.run.result.Run;
import org.splitswap.show.narrate.EventLabels;
import org.splitswap.show.narrate.pool.Notation;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.model.Playback;

/** Every event of the run. The selected row is the cursor. Rows are made only as they are seen. */
public final class EventTable extends TableView<Integer> {
    private boolean following;

    public EventTable(Playback playback) {
        getStyleClass().addAll(Styles.DENSE, Tweaks.EDGE_TO_EDGE, "events");

        setPlaceholder(new Label("No events yet."));
        Function<Function<Entry, String>, IntFunction<String>> ofEntry = words -> index -> playback.run()
                .map(Run::trace)
                .filter(trace -> index < trace.size())
                .map(trace -> words.apply(trace.get(index)))
                .orElse("");
        column("Step", 0.18, ofEntry.apply(entry -> Integer.toString(entry.step())));
        TableColumn<Integer, String> time =
                column("Time", 0.24, ofEntry.apply(entry -> Times.format(entry.timeNanos())));
        column(
                        "Event",
                        0.52,
                        ofEntry.apply(entry -> RightToLeft.isolateIn(EventLabels.of(
                                entry.event(),
                                Notation.of(playback.run().orElseThrow().layout())))))
                .prefWidthProperty()
                .bind(widthProperty()
                        .multiply(
                                Bindings.when(time.visibleProperty()).then(0.52).otherwise(0.76)));

        playback.onRun(run -> follow(() -> {
            time.setVisible(!run.timeline().isEmpty());
            getSelectionModel().clearSelection();
            setItems(indices(run.trace().size()));
            refresh();
        }));
        Runnable revealSoon = () ->
                Platform.runLater(() -> Controls.reveal(this, playback.cursor().get(), this::scrollTo));
        playback.onCursor((run, cursor) -> follow(() -> {
            int known = playback.hidesFuture() ? cursor + 1 : run.trace().size();
            if (known != getItems().size()) {
                setItems(indices(known));
            }
            getSelectionModel().clearAndSelect(cursor);
            revealSoon.run();
        }));
        heightProperty().subscribe(revealSoon);
        getSelectionModel().selectedIndexProperty().addListener((property, old, index) -> {
            if (!following && index.intValue() >= 0) {
                playback.goTo(index.intValue());
            }
        });
    }

    private void follow(Runnable change) {
        following = true;
        change.run();
        following = false;
    }

    private TableColumn<Integer, String> column(String heading, double share, IntFunction<String> words) {
        TableColumn<Integer, String> column = new TableColumn<>(heading);
        column.setCellValueFactory(cell -> new ReadOnlyStringWrapper(words.apply(cell.getValue())));
        column.setSortable(false);
        column.setReorderable(false);
        column.setResizable(false);
        column.prefWidthProperty().bind(widthProperty().multiply(share));
        getColumns().add(column);
        return column;
    }

    private static ObservableList<Integer> indices(int size) {
        return new ObservableListBase<>() {
            @Override
            public Integer get(int index) {
                return index;
            }

            @Override
            public int size() {
                return size;
            }
        };
    }
}
