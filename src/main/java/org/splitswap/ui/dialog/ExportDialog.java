package org.splitswap.ui.dialog;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Consumer;
import java.util.function.IntFunction;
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
import javafx.scene.control.Slider;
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
import org.splitswap.base.Progress;
import org.splitswap.run.engine.Failures;
import org.splitswap.show.export.Format;
import org.splitswap.show.export.Pictures;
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

    /** What the preview shows: one of so many pictures, or some rows of data, and a remark. */
    private record Preview(Optional<Pixels> picture, int pictures, String rows, String remark) {}

    /** An order's pages. Finding their common frame draws them all, so turning to another does not do it again. */
    private record Pages(ExportForm.Order order, int count, IntFunction<Page> byIndex) {
        static Pages of(ExportForm.Order order) {
            List<Exportable> pictures = order.pictures();
            Pictures.requireRoom(order.format(), pictures.size());
            return new Pages(order, pictures.size(), Pictures.pages(pictures, order.style(), Progress.NONE));
        }
    }

    private final ExportForm form;
    private final Saver saver;
    private final Dialog<ButtonType> dialog;
    private final ImageView picture = Controls.named("export-preview", new ImageView());
    private final TextArea rows = new TextArea();
    private final Label remark = Controls.styled(Controls.named("export-remark", new Label()), "verdict");
    private final PauseTransition pause = new PauseTransition(Duration.millis(150));
    private final Slider turner = Controls.named("export-picture", new Slider(1, 2, 1));
    private final Node save;
    private final Node copy;
    private long previews;
    private Optional<Pages> pages = Optional.empty();

    public ExportDialog(
            Dialogs dialogs,
            Saver saver,
            Viewpoint viewpoint,
            Optional<Comparison> comparison,
            Optional<PoolLab.Compared> pools,
            ViewsOnScreen views) {
        this.saver = saver;
        form = new ExportForm(viewpoint, comparison, pools, views, () -> {
            pages = Optional.empty();
            previews++;
            pause.playFromStart();
        });
        turner.setBlockIncrement(1);
        turner.setMajorTickUnit(1);
        turner.setMinorTickCount(0);
        turner.setSnapToTicks(true);
        turner.setVisible(false);
        turner.setAccessibleText("The picture to preview");
        turner.valueProperty().map(value -> Math.round(value.doubleValue())).subscribe(this::preview);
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
                Controls.styled(
                        new HBox(form, Controls.styled(new VBox(frame, turner, remark), "preview-side")), "export"),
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
        Optional<Pages> known = pages;
        int wanted = (int) Math.round(turner.getValue());
        inBackground(
                () -> {
                    Pages all = known.orElseGet(() -> Pages.of(order));
                    return all.byIndex()
                            .apply(Math.min(wanted, all.count()) - 1)
                            .pixels(order.style().widthPixels());
                },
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
            int wanted = (int) Math.round(turner.getValue());
            if (order.format().isData()) {
                inBackground(() -> preview(order), preview -> show(preview, notes));
            } else if (pages.isPresent()) {
                Pages known = pages.get();
                inBackground(() -> preview(known, wanted, pixels), preview -> show(preview, notes));
            } else {
                inBackground(() -> Pages.of(order), made -> {
                    pages = Optional.of(made);
                    preview();
                });
            }
        });
    }

    private void show(Preview preview, String notes) {
        picture.setImage(preview.picture().map(ExportDialog::image).orElse(null));
        rows.setText(preview.rows());
        rows.setVisible(preview.picture().isEmpty());
        turner.setVisible(preview.pictures() > 1);
        turner.setMax(Math.max(2, preview.pictures()));
        say(preview.remark() + notes, false);
        copy.setDisable(preview.picture().isEmpty());
    }

    private static Preview preview(ExportForm.Order data) {
        return new Preview(
                Optional.empty(),
                0,
                data.export()
                        .rows(data.format())
                        .get()
                        .limit(PREVIEW_ROWS)
                        .map(row -> String.join(", ", row))
                        .collect(Collectors.joining("\n")),
                data.format() == Format.CSV
                        ? data.export().viewpoint().run().launch().isPresent()
                                ? "A row for each line of the kernel."
                                : "A row for each span."
                        : "These spans as a Chrome trace, with flows and the pool's use, for Perfetto.");
    }

    private static Preview preview(Pages pages, int wanted, int pixels) {
        Format format = pages.order().format();
        int number = Math.min(wanted, pages.count());
        Page page = pages.byIndex().apply(number - 1);
        int width = pages.order().style().widthPixels();
        String each =
                switch (format) {
                    case PNG, SVG -> ", in numbered files";
                    case TEX -> ", as Beamer overlays";
                    default -> "";
                };
        String kind =
                switch (format) {
                    case PNG, GIF -> width + " × " + page.heightPixels(width) + " pixels.";
                    case TEX -> "TikZ, whose text takes your document's font.";
                    default -> "Vector, with real text.";
                };
        return new Preview(
                Optional.of(page.pixels(pixels).onChequers(page.background())),
                pages.count(),
                "",
                (pages.count() > 1 ? "Picture %s of %s%s. ".formatted(number, Counts.format(pages.count()), each) : "")
                        + kind
                        + (page.clear() ? " The chequered part is clear." : ""));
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
