package org.splitswap.ui.editor;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.splitswap.base.RightToLeft;
import org.splitswap.run.result.PoolLine;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Operation;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.narrate.Summary;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.Keymap;
import org.splitswap.ui.model.Playback;
import org.splitswap.ui.model.PoolEditor;

/** The pool's operations, any of which can be edited or deleted, and a field that inserts one at the cursor. */
final class OperationList extends VBox {

    private final PoolEditor editor;
    private final ListView<PoolLine> list;
    private final TextField request;
    private final IntegerProperty done = new SimpleIntegerProperty();

    OperationList(Playback playback, PoolEditor editor) {
        this.editor = editor;
        getStyleClass().add("operations");
        list = Controls.styled(new ListView<>(editor.lines()), Styles.DENSE, Tweaks.EDGE_TO_EDGE);
        list.setEditable(true);
        list.setCellFactory(view -> new LineCell());
        list.setPlaceholder(new Label("Type a request below."));
        // The user's own clicks and keys move the cursor. The selection also moves whenever the lines change.
        Runnable goToSelected =
                () -> Optional.ofNullable(list.getSelectionModel().getSelectedItem())
                        .ifPresent(line -> playback.goToStep(line.step()));
        list.setOnMouseClicked(event -> goToSelected.run());
        list.setOnKeyReleased(event -> {
            if (event.getCode() == KeyCode.UP || event.getCode() == KeyCode.DOWN) {
                goToSelected.run();
            }
        });
        list.setOnKeyPressed(event -> {
            int index = list.getSelectionModel().getSelectedIndex();
            if (Keymap.isDelete(event) && index >= 0 && list.getEditingIndex() < 0) {
                editor.delete(index);
            }
        });

        playback.onCursor((run, cursor) -> {
            done.set(editor.linesDone());
            list.getSelectionModel().clearAndSelect(done.get() - 1);
            Controls.reveal(list, done.get() - 1, list::scrollTo);
        });
        VBox.setVgrow(list, Priority.ALWAYS);

        request = Controls.named("request", new RequestField(editor, list::requestFocus));
        Button defragment = Controls.styled(Controls.named("defragment", new Button("Defragment")), Styles.SMALL);
        defragment.setOnAction(event -> editor.insert(new Operation.Defrag().text()));
        Button emptyCache = Controls.styled(Controls.named("empty-cache", new Button("Empty the cache")), Styles.SMALL);
        emptyCache.setOnAction(event -> editor.insert(new Operation.EmptyCache().text()));
        Controls.show(emptyCache, false);
        playback.onRun(run -> {
            Controls.show(defragment, run.layout().allocator().movesBlocks());
            Controls.show(emptyCache, run.layout().allocator().keepsCache());
        });
        Label leaks = Controls.styled(Controls.named("leaks", new Label()), "hint");
        leaks.setMinHeight(USE_PREF_SIZE);
        Consumer<Viewpoint> tellLeaks = viewpoint -> {
            Run run = viewpoint.run();
            Controls.show(leaks, viewpoint.nearestCursor() == run.trace().last());
            leaks.setText(leaks.isVisible() ? RightToLeft.isolateIn(Summary.memory(run)) : "");
        };
        playback.onPicture(tellLeaks);
        playback.viewpoint().get().ifPresent(tellLeaks);
        getChildren()
                .addAll(
                        list,
                        leaks,
                        Controls.styled(
                                new HBox(
                                        Controls.styled(new Label("Insert here:"), "hint"),
                                        Controls.spring(),
                                        defragment,
                                        emptyCache),
                                "row"),
                        request);
    }

    void focusRequest() {
        request.requestFocus();
    }

    /** A line, with buttons to edit and delete it while the pointer or the cursor is on it. */
    private final class LineCell extends ListCell<PoolLine> {
        private final Label text = new Label();
        private final HBox buttons = new HBox(
                Controls.styled(
                        Controls.iconButton(Feather.EDIT_2, "Edit  (Enter)", () -> list.edit(getIndex())), "edit-line"),
                Controls.styled(
                        Controls.iconButton(
                                Feather.TRASH_2, "Delete  (Delete or Backspace)", () -> editor.delete(getIndex())),
                        "delete-line"));
        private final HBox shown = Controls.styled(new HBox(text, Controls.spring(), buttons), "row");
        private final TextField field = Controls.styled(new TextField(), "line-field");

        LineCell() {
            setPrefWidth(0); // as wide as the list, so that long names are cut and nothing scrolls sideways
            text.setMnemonicParsing(false);
            text.opacityProperty()
                    .bind(Bindings.when(indexProperty().lessThan(done)).then(1).otherwise(0.6));
            buttons.setAlignment(Pos.CENTER);
            buttons.setMinWidth(USE_PREF_SIZE);
            buttons.visibleProperty().bind(hoverProperty().or(selectedProperty()));

            field.setOnAction(event -> {
                event.consume();
                if (editor.replace(getIndex(), field.getText())) {
                    cancelEdit();
                }
            });
            field.setOnKeyPressed(event -> {
                if (event.getCode() == KeyCode.ESCAPE) {
                    cancelEdit();
                }
            });
        }

        @Override
        public void startEdit() {
            super.startEdit();
            if (isEditing()) {
                field.setText(editor.text(getItem()));
                setGraphic(field);
                field.requestFocus();
                String[] words = field.getText().split(" ", 3);
                field.selectRange(field.getLength() - words[words.length - 1].length(), field.getLength());
            }
        }

        @Override
        public void cancelEdit() {
            boolean hadFocus = field.isFocused();
            super.cancelEdit();
            setGraphic(isEmpty() ? null : shown);
            if (hadFocus) {
                list.requestFocus();
            }
        }

        @Override
        protected void updateItem(@Nullable PoolLine line, boolean empty) {
            super.updateItem(line, empty);
            text.setText(line == null ? "" : RightToLeft.isolateIn(editor.text(line)));
            setGraphic(empty ? null : isEditing() ? field : shown);
        }
    }
}
