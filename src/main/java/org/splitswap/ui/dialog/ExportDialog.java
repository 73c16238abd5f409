package org.splitswap.ui.dialog;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.css.PseudoClass;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.input.Clipboard;
import javafx.scene.input.ClipboardContent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.InputFiles;
import org.splitswap.run.engine.Failures;
import org.splitswap.show.export.Format;
import org.splitswap.show.export.paint.Page;
import org.splitswap.show.export.paint.Pixels;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.paper.Comparison;
import org.splitswap.show.figure.paper.Exportable;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.model.PoolLab;

/** One dialog for every export, with a preview that is drawn by the code that writes the file. */
public final class ExportDialog {

    private static final int PREVIEW_ROWS = 40;

    /** What the preview shows: a picture or some rows of data, and a remark. */
    private record Preview(Optional<Pixels> picture, String rows, String remark) {}

    private final ExportForm form;
    private final Saver saver;
    private final Dialog<ButtonType> dialog;
    private final ImageView picture = Controls.named("export-preview", new ImageView());
    private final TextArea rows = new TextArea();
    private final Label remark = Controls.styled(Controls.named("export-remark", new Label()), "verdict");
    private final PauseTransition pause = new PauseTransition(Duration.millis(150));
    private final Node save;
    private final Node copy;
    private long previews;

    public ExportDialog(
            Dialogs dialogs,
            Saver saver,
            Viewpoint viewpoint,
            Optional<Comparison> comparison,
            Optional<PoolLab.Compared> pools,
            ViewsOnScreen views) {
        this.saver = saver;
        form = new ExportForm(viewpoint, comparison, pools, views, pause::playFromStart);
        pause.setOnFinished(event -> preview());
        StackPane frame = Controls.styled(new StackPane(picture, rows), "preview");
        picture.setPreserveRatio(true);
        picture.fitWidthProperty().bind(frame.widthProperty().subtract(4));
        picture.fitHeightProperty().bind(frame.heightProperty().subtract(4));
        rows.setEditable(false);
        rows.setVisible(false);
        ButtonType saving = new ButtonType("Save…", ButtonBar.ButtonData.OK_DONE);
        ButtonType copying = new ButtonType("Copy", ButtonBar.ButtonData.OTHER);
        dialog = dialogs.dialog(
                "Export",
                Controls.styled(new HBox(form, Controls.styled(new VBox(frame, remark), "preview-side")), "export"),
                copying,
                saving,
                ButtonType.CLOSE);
        save = button(saving, this::save);
        copy = button(copying, this::copy);
    }

    public void show() {
        dialog.show();
        preview();
    }

    private Node button(ButtonType type, Consumer<ExportForm.Order> action) {
        Node button = dialog.getDialogPane().lookupButton(type);
        button.addEventFilter(ActionEvent.ACTION, event -> {
            event.consume();
            withOrder(action);
        });
        return button;
    }

    private void save(ExportForm.Order order) {
        saver.dialogs()
                .target(
                        "Export the " + form.name(),
                        form.name(),
                        order.format().name(),
                        order.format().extension())
                .filter(file -> saver.dialogs()
                        .mayReplace(order.files(file).stream()
                                .filter(own -> !own.equals(file))
                                .toList()))
                .ifPresent(file -> {
                    InputFiles inputs = FilesInUse.of(saver.models()).all();
                    saver.write(progress -> order.write(file, inputs, progress));
                    dialog.close();
                });
    }

    private void copy(ExportForm.Order order) {
        inBackground(
                () -> order.style()
                        .page(order.pictures().get(0))
                        .pixels(order.style().widthPixels()),
                pixels -> {
                    ClipboardContent content = new ClipboardContent();
                    content.putImage(image(pixels));
                    Clipboard.getSystemClipboard().setContent(content);
                    say("The picture is on the clipboard.", false);
                });
    }

    private void preview() {
        int pixels = (int) (Math.max(400, picture.getFitWidth())
                * picture.getScene().getWindow().getRenderScaleX());
        withOrder(order -> {
            String notes = form.notes().stream().map(note -> " " + note).collect(Collectors.joining());
            inBackground(() -> preview(order, pixels), preview -> {
                picture.setImage(preview.picture().map(ExportDialog::image).orElse(null));
                rows.setText(preview.rows());
                rows.setVisible(preview.picture().isEmpty());
                say(preview.remark() + notes, false);
                copy.setDisable(order.format().isData());
            });
        });
    }

    private static Preview preview(ExportForm.Order order, int pixels) {
        if (order.format().isData()) {
            return new Preview(
                    Optional.empty(),
                    order.export()
                            .rows(order.format())
                            .get()
                            .limit(PREVIEW_ROWS)
                            .map(row -> String.join(", ", row))
                            .collect(Collectors.joining("\n")),
                    order.format() == Format.CSV
                            ? "A row for each span."
                            : "These spans as a Chrome trace, with flows and the pool's use, for Perfetto.");
        }
        List<Exportable> pictures = order.pictures();
        Page page = order.style().page(pictures.get(0));
        String size = "%s × %s pixels"
                .formatted(
                        order.style().widthPixels(),
                        page.heightPixels(order.style().widthPixels()));
        String each = order.format() == Format.PNG || order.format() == Format.SVG ? ", in numbered files" : "";
        return new Preview(
                Optional.of(page.pixels(pixels)),
                "",
                (pictures.size() > 1 ? "The first of " + Counts.of(pictures.size(), "picture") + each + ". " : "")
                        + (order.format() == Format.PNG || order.format() == Format.GIF
                                ? size
                                : "Vector, with real text")
                        + ".");
    }

    private void withOrder(Consumer<ExportForm.Order> action) {
        try {
            action.accept(form.order());
        } catch (BadInputException e) {
            previews++;
            say(e.reason(), true);
        }
    }

    private <T> void inBackground(Supplier<T> work, Consumer<T> then) {
        long number = ++previews;
        ForkJoinPool.commonPool().execute(() -> {
            Runnable outcome = attempt(work, then);
            Platform.runLater(() -> {
                if (number == previews) {
                    outcome.run();
                }
            });
        });
    }

    private <T> Runnable attempt(Supplier<T> work, Consumer<T> then) {
        try {
            T result = work.get();
            return () -> then.accept(result);
        } catch (RuntimeException | OutOfMemoryError e) {
            return () -> say(Failures.explain(e), true);
        }
    }

    private void say(String words, boolean isError) {
        remark.setText(words);
        remark.pseudoClassStateChanged(PseudoClass.getPseudoClass("error"), isError);
        save.setDisable(isError);
        copy.setDisable(isError);
    }

    private static Image image(Pixels pixels) {
        WritableImage image = new WritableImage(pixels.width(), pixels.height());
        image.getPixelWriter()
                .setPixels(
                        0,
                        0,
                        pixels.width(),
                        pixels.height(),
                        PixelFormat.getIntArgbInstance(),
                        pixels.argb(),
                        pixels.width());
        return image;
    }
}
