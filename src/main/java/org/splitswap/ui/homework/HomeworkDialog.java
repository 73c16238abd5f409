package org.splitswap.ui.homework;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.css.PseudoClass;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.TextArea;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.image.PixelBuffer;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.splitswap.base.BadInputException;
import org.splitswap.base.RightToLeft;
import org.splitswap.run.engine.Failures;
import org.splitswap.show.export.paint.Pixels;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.dialog.Dialogs;
import org.splitswap.ui.model.Workbench;

/** A form beside a preview of what it makes. The dialog stays open while it works, and afterwards says how that went. */
public final class HomeworkDialog {
    private static final PseudoClass ERROR = PseudoClass.getPseudoClass("error");

    /** The gradebook's id, score and lost marks. The rest is for the scroll bar. */
    private static final List<Double> COLUMN_SHARES = List.of(0.27, 0.16, 0.54);

    private final Dialogs dialogs;
    private final Form form;
    private final Dialog<ButtonType> dialog;
    private final Job previewing = new Job();
    private final Job writing = new Job();
    private final PauseTransition pause = new PauseTransition(Duration.millis(250));
    private final ImageView page = Controls.named("homework-page", new ImageView());
    private final ScrollPane pageFrame = new ScrollPane(page);
    private final TableView<List<String>> table = Controls.named("homework-table", new TableView<>());
    private final TextArea report =
            Controls.styled(Controls.named("homework-report", new TextArea()), "homework-report");

    /** Whether the report is of the preview, and not of writing, which must not vanish unread. */
    private boolean showsPreview;

    /** A sheet for each student on a roster. */
    public static void forClass(Dialogs dialogs, Workbench workbench) {
        new HomeworkDialog(dialogs, "Set homework", "Write the sheets", new ClassForm(dialogs, workbench)).show();
    }

    public static void forBank(Dialogs dialogs, Workbench workbench) {
        new HomeworkDialog(
                        dialogs,
                        "Make a question bank",
                        "Save",
                        new SeriesForm(dialogs, workbench, SeriesForm.Target.MOODLE))
                .show();
    }

    public static void forPaper(Dialogs dialogs, Workbench workbench) {
        new HomeworkDialog(
                        dialogs,
                        "Make worksheets",
                        "Save",
                        new SeriesForm(dialogs, workbench, SeriesForm.Target.SOLVED_PDF))
                .show();
    }

    public static void forMarking(Dialogs dialogs, Workbench workbench) {
        new HomeworkDialog(dialogs, "Mark homework", "Save the marks", new MarkForm(dialogs, workbench)).show();
    }

    private HomeworkDialog(Dialogs dialogs, String title, String verb, Form form) {
        this.dialogs = dialogs;
        this.form = form;
        report.setEditable(false);
        report.setWrapText(true);
        report.setFocusTraversable(false);
        VBox.setVgrow(report, Priority.ALWAYS);
        VBox side = Controls.styled(new VBox(form, report, progressRow()), "homework-side");
        ButtonType go = new ButtonType(verb, ButtonBar.ButtonData.OK_DONE);
        dialog = dialogs.dialog(
                title, Controls.styled(new HBox(side, previewFrame()), "homework"), go, ButtonType.CLOSE);
        Node button = Controls.named("homework-write", dialog.getDialogPane().lookupButton(go));
        button.addEventFilter(ActionEvent.ACTION, event -> {
            event.consume();
            write();
        });
        button.disableProperty().bind(writing.activity().map(Optional::isPresent));
        form.disableProperty().bind(button.disableProperty());
        form.onChange(pause::playFromStart);
        pause.setOnFinished(event -> preview());
        dialog.setOnHidden(event -> {
            pause.stop();
            previewing.forget();
            writing.stop();
        });
    }

    private void show() {
        dialog.show();
        preview();
        // Whoever comes back from a spreadsheet or an editor may have corrected a file.
        page.getScene().getWindow().focusedProperty().subscribe((had, has) -> {
            if (has && showsPreview && dialog.isShowing()) {
                pause.playFromStart();
            }
        });
    }

    private Node previewFrame() {
        page.setPreserveRatio(true);
        page.fitWidthProperty().bind(pageFrame.widthProperty().subtract(2));
        pageFrame.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);

        table.getStyleClass().add(Styles.DENSE);
        table.setVisible(false);
        return Controls.styled(new StackPane(pageFrame, table), "homework-preview");
    }

    private Node progressRow() {
        ProgressBar bar = new ProgressBar();
        bar.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(bar, Priority.ALWAYS);
        Label words = Controls.named("homework-activity", new Label());
        Button stop = Controls.named("homework-stop", new Button("Stop"));
        stop.setOnAction(event -> writing.stop());
        HBox row = Controls.styled(new HBox(words, bar, stop), "homework-progress");
        writing.activity().subscribe(activity -> {
            Controls.show(row, activity.isPresent());
            words.setText(activity.map(now -> now.words() + "…").orElse(""));
            bar.setProgress(activity.map(Job.Activity::share).orElse(0.0));
        });
        return row;
    }

    private void preview() {
        showsPreview = true;
        int pixels = (int)
                (Math.max(600, page.getFitWidth()) * page.getScene().getWindow().getRenderScaleX());
        previewing.start(attempt(() -> form.preview(pixels)), outcome -> {
            page.setImage(outcome.result()
                    .flatMap(Form.Preview::page)
                    .map(HomeworkDialog::image)
                    .orElse(null));
            fill(outcome.result().map(Form.Preview::table).orElse(List.of()));
            say(outcome.result().map(Form.Preview::remark), outcome);
        });
    }

    private void write() {
        pause.stop();
        previewing.forget();
        showsPreview = false;
        Form.Order order;
        try {
            order = form.order();
        } catch (BadInputException e) {
            say(Optional.empty(), new Job.Outcome<>(Optional.empty(), Optional.of(Failures.explain(e)), List.of()));
            return;
        }
        if (dialogs.mayReplace(order.replaces())) {
            report.clear();
            writing.start(order.work(), outcome -> say(outcome.result(), outcome));
        }
    }

    /** The work, or else work that fails as setting it up did. */
    private static <T> Job.Work<T> attempt(Supplier<Job.Work<T>> setUp) {
        try {
            return setUp.get();
        } catch (BadInputException e) {
            return (progress, notes) -> {
                throw e;
            };
        }
    }

    private void fill(List<List<String>> rows) {
        table.setVisible(!rows.isEmpty());
        table.getItems().setAll(rows.stream().skip(1).toList());
        for (int index = table.getColumns().size();
                !rows.isEmpty() && index < rows.get(0).size();
                index++) {
            int place = index;
            TableColumn<List<String>, String> column =
                    new TableColumn<>(rows.get(0).get(place));
            column.setCellValueFactory(cell -> new ReadOnlyStringWrapper(
                    RightToLeft.isolate(cell.getValue().get(place))));
            column.setSortable(false);
            column.setPrefWidth(COLUMN_SHARES.get(place) * table.getWidth());
            table.getColumns().add(column);
        }
    }

    /** The messages are the command line's too, where a column is chosen with an option. */
    private void say(Optional<String> success, Job.Outcome<?> outcome) {
        String first = success.or(outcome::failure).orElse("Stopped. Nothing was written.");
        report.setText(Stream.concat(Stream.of(first), outcome.notes().stream())
                .map(line -> RightToLeft.isolateIn(line.replace(" (--id)", "")))
                .collect(Collectors.joining("\n\n")));
        report.pseudoClassStateChanged(ERROR, outcome.failure().isPresent());
    }

    private static Image image(Pixels pixels) {
        return new WritableImage(
                new PixelBuffer<>(pixels.width(), pixels.height(), pixels.argb(), PixelFormat.getIntArgbPreInstance()));
    }
}
