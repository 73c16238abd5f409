package org.splitswap.ui.dialog;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import org.splitswap.base.BadInputException;
import org.splitswap.base.InputFiles;
import org.splitswap.base.Keywords;
import org.splitswap.base.Progress;
import org.splitswap.base.Times;
import org.splitswap.show.export.Export;
import org.splitswap.show.export.Format;
import org.splitswap.show.export.Pictures;
import org.splitswap.show.export.Style;
import org.splitswap.show.export.Walk;
import org.splitswap.show.figure.Rows;
import org.splitswap.show.figure.View;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.paper.Comparison;
import org.splitswap.show.figure.paper.Exportable;
import org.splitswap.show.figure.paper.PoolsPoster;
import org.splitswap.show.figure.timeline.LaneRows;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.model.PoolLab;

/** The choices of the export dialog, and what they come to. */
final class ExportForm extends GridPane {
    private static final String COMPARISON = "comparison";
    private static final String POOLS = "side-by-side";
    private static final String HISTORIES = "side-by-side history";
    private static final List<String> STOPS = List.of("this moment", "steps", "events");

    /**
     * One run's export or, if there are any, the pictures of a comparison. Both may refuse their input.
     */
    record Order(Format format, Style style, Export export, List<Exportable> compared) {
        List<Exportable> pictures() {
            return compared.isEmpty() ? export.posters(format) : compared;
        }

        List<Path> files(Path file) {
            if (compared.isEmpty()) {
                return export.files(file);
            }
            return export.walk().isPresent() ? Pictures.filesOfWalk(file, compared.size()) : List.of(file);
        }

        List<Path> write(Path file, InputFiles inputs, Progress progress) {
            if (compared.isEmpty()) {
                return export.write(file, inputs, progress);
            }
            List<Path> files = files(file);
            files.forEach(inputs::requireApart);
            Pictures.write(compared, files, style, progress);
            return files;
        }
    }

    private final Optional<PoolLab.Compared> pools;
    private final Viewpoint viewpoint;
    private final Optional<Comparison> comparison;
    private final ViewsOnScreen views;
    private final Runnable changed;
    private final ChoiceBox<String> subject;
    private final ChoiceBox<String> format;
    private final ChoiceBox<String> preset;
    private final ChoiceBox<String> colours;
    private final TextField width;
    private final ChoiceBox<String> rows;
    private final TextField from;
    private final TextField to;
    private final ChoiceBox<String> stops;
    private final TextField range;
    private final CheckBox bare = Controls.named("export-bare", new CheckBox("The drawing alone"));
    private final CheckBox hideFuture = new CheckBox("Hide the future");

    ExportForm(
            Viewpoint viewpoint,
            Optional<Comparison> comparison,
            Optional<PoolLab.Compared> pools,
            ViewsOnScreen views,
            Runnable changed) {
        this.pools = pools;
        this.viewpoint = viewpoint;
        this.comparison = comparison;
        this.views = views;
        this.changed = changed;
        getStyleClass().add("form");
        setMinWidth(USE_PREF_SIZE);
        subject = choice(
                "View",
                Stream.concat(
                        Stream.concat(
                                pools.stream()
                                        .flatMap(any -> views.leading(viewpoint.run()) == View.HISTORY
                                                ? Stream.of(HISTORIES, POOLS)
                                                : Stream.of(POOLS, HISTORIES)),
                                comparison.map(any -> COMPARISON).stream()),
                        Stream.concat(Stream.of(views.leading(viewpoint.run())), Stream.of(View.values()))
                                .distinct()
                                .filter(view -> view.suits(viewpoint.run()))
                                .map(Keywords::of)));
        format = choice("Format", Stream.of(Format.values()).map(Format::name));
        preset = choice("Preset", Stream.of("plain", "slide, 16:9", "slide, 4:3", "print, greyscale"));
        colours = choice("Colours", Stream.of(Palette.values()).map(Keywords::of));
        width = field("Width", "" + Style.USUAL.widthPixels(), "pixels");
        rows = new ChoiceBox<>(FXCollections.observableList(
                Stream.of(Rows.values()).map(by -> "by " + Keywords.of(by)).toList()));
        rows.getSelectionModel().select(LaneRows.of(viewpoint).by().ordinal());
        rows.valueProperty().subscribe(this::change);
        if (viewpoint.run().ring().isPresent()) {
            row("Rows", rows);
        }
        Optional<Range> seen = comparison.isEmpty() ? views.range(View.TIMELINE) : Optional.empty();
        from = field(
                "From",
                seen.filter(times -> times.from() > 0)
                        .map(times -> time(times.from()))
                        .orElse(""),
                "the start");
        to = field(
                "To",
                seen.filter(times -> times.to() < viewpoint.run().timeline().endNanos())
                        .map(times -> time(times.to()))
                        .orElse(""),
                "the end");
        stops = choice("Show", STOPS.stream());
        range = field("Range", "", "all, or such as 3-8");
        hideFuture.setSelected(viewpoint.hidesFuture());
        hideFuture.selectedProperty().subscribe(this::change);
        add(hideFuture, 1, getRowCount());
        bare.setTooltip(
                Controls.tooltip("No title, legend or caption: cropped, on a clear background, for your own slide"));
        bare.selectedProperty().subscribe(this::change);
        add(bare, 1, getRowCount());
        preset.valueProperty().subscribe(() -> {
            colours.setValue(Keywords.of(preset().style().palette()));
            width.setText("" + preset().style().widthPixels());
        });
        enable();
    }

    /** The name of what is exported, for the file. */
    String name() {
        return subject.getValue().replace(' ', '-');
    }

    /** What the user should know about how the typed times were read. */
    List<String> notes() {
        List<String> notes = new ArrayList<>();
        Stream.of(from, to).filter(field -> !field.isDisabled()).forEach(field -> typed(field, notes::add));
        return notes;
    }

    Order order() {
        Format chosen = Format.valueOf(format.getValue());
        Style style = new Style(
                Keywords.parse(colours.getValue(), "theme", Palette.class),
                width.isDisabled() ? preset().style().widthPixels() : Style.parseWidth(width.getText()),
                preset().style().slide(),
                bare.isSelected());
        if (comparingPools()) {
            return poolsOrder(pools.orElseThrow(), chosen, style);
        }
        Optional<Comparison> compared = comparing() ? comparison : Optional.empty();
        if (compared.isPresent() && !Format.PICTURES.contains(chosen)) {
            throw new BadInputException("A comparison is one picture: PNG, SVG, PDF or TEX.");
        }
        View view =
                comparing() || chosen.isData() ? View.TIMELINE : Keywords.parse(subject.getValue(), "view", View.class);
        Optional<Range> times = view != View.TIMELINE
                ? (walk().isEmpty() && !chosen.isAnimated() ? views.range(view) : Optional.empty())
                : typed(from)
                        .or(() -> typed(to))
                        .map(any -> Export.times(
                                typed(from),
                                typed(to),
                                compared.map(Comparison::endNanos)
                                        .orElse(viewpoint.run().timeline().endNanos()),
                                "the time "));
        Viewpoint shown = new Viewpoint(
                        viewpoint.run(),
                        viewpoint.position(),
                        Target.none(),
                        style.palette(),
                        hideFuture.isSelected(),
                        viewpoint.marks())
                .withByEvent(viewpoint.byEvent())
                .withBinary(viewpoint.binary())
                .withRows(rows());
        return new Order(
                chosen,
                style,
                new Export(shown, view, times, walk(), style),
                compared.stream()
                        .<Exportable>map(runs -> runs.in(style.palette(), times).withRows(rows()))
                        .toList());
    }

    private Order poolsOrder(PoolLab.Compared compared, Format chosen, Style style) {
        if (chosen.isData()) {
            throw new BadInputException("Pools side by side are pictures: PNG, SVG, PDF, TEX, GIF or HTML.");
        }
        if (stops.getValue().equals("events")) {
            throw new BadInputException("Pools side by side have no events in common; show steps.");
        }
        boolean history = subject.getValue().equals(HISTORIES);
        Optional<Walk> walk = walk().map(typed ->
                range.getText().isBlank() ? new Walk(false, 1, compared.pools().operations()) : typed);
        return new Order(
                chosen,
                style,
                new Export(viewpoint, View.POOL, Optional.empty(), walk, style),
                walk.map(steps -> PoolsPoster.walk(
                                compared.pools(), steps.first(), steps.last(), history, style.palette()))
                        .orElseGet(() -> List.of(new PoolsPoster(
                                compared.pools(), compared.doneAt(viewpoint.cursor()), history, style.palette()))));
    }

    /** Until they are changed they are as on screen, where each run of a comparison may have its own. */
    private Optional<Rows> rows() {
        Rows chosen = Rows.values()[rows.getSelectionModel().getSelectedIndex()];
        return chosen == LaneRows.of(viewpoint).by() ? viewpoint.rows() : Optional.of(chosen);
    }

    private Optional<Walk> walk() {
        if (range.isDisabled()) {
            return Optional.empty();
        }
        boolean byEvent = stops.getValue().equals("events");
        return Optional.of(
                range.getText().isBlank()
                        ? new Walk(
                                byEvent,
                                1,
                                Math.max(
                                        1,
                                        byEvent
                                                ? viewpoint.run().trace().size()
                                                : viewpoint.run().steps()))
                        : Walk.parse(range.getText(), byEvent));
    }

    private void change() {
        enable();
        changed.run();
    }

    private void enable() {
        Format chosen = Format.valueOf(format.getValue());
        if (chosen.isAnimated() && stops.getValue().equals(STOPS.get(0))) {
            stops.setValue("steps");
        }
        Stream.of(preset, colours, bare).forEach(control -> control.setDisable(chosen.isData()));
        width.setDisable(!List.of(Format.PNG, Format.SVG, Format.GIF).contains(chosen));
        Stream.of(from, to)
                .forEach(field -> field.setDisable(
                        !chosen.isData() && !comparing() && !subject.getValue().equals("timeline")));
        rows.setDisable(chosen.isData() || !(comparing() || subject.getValue().equals("timeline")));
        stops.setDisable(chosen.isData() || comparing());
        range.setDisable(stops.isDisabled() || stops.getValue().equals(STOPS.get(0)));
        hideFuture.setDisable(comparing() || comparingPools());
    }

    private boolean comparingPools() {
        return List.of(POOLS, HISTORIES).contains(subject.getValue());
    }

    private boolean comparing() {
        return subject.getValue().equals(COMPARISON);
    }

    private Style.Preset preset() {
        return Style.Preset.values()[preset.getItems().indexOf(preset.getValue())];
    }

    private static Optional<Long> typed(TextField field) {
        return typed(field, note -> {});
    }

    private static Optional<Long> typed(TextField field, Consumer<String> notes) {
        return field.getText().isBlank() ? Optional.empty() : Optional.of(Times.parse(field.getText(), notes));
    }

    /** To the microsecond, or finer within the first millisecond. */
    private static String time(double nanos) {
        long whole =
                nanos < Times.MILLISECOND ? (long) nanos : Math.round(nanos / Times.MICROSECOND) * Times.MICROSECOND;
        return Times.typed(whole);
    }

    private ChoiceBox<String> choice(String name, Stream<String> options) {
        ChoiceBox<String> box = new ChoiceBox<>(FXCollections.observableList(options.toList()));
        box.setValue(box.getItems().get(0));
        box.valueProperty().subscribe(this::change);
        return row(name, box);
    }

    private TextField field(String name, String text, String prompt) {
        TextField field = new TextField(text);
        field.setPromptText(prompt);
        field.textProperty().subscribe(this::change);
        return row(name, field);
    }

    private <C extends Control> C row(String name, C control) {
        Label label = new Label(name);
        label.setLabelFor(control);
        label.setMinWidth(USE_PREF_SIZE);
        control.setMaxWidth(Double.MAX_VALUE);
        addRow(getRowCount(), label, Controls.named("export-" + name.toLowerCase(Locale.ROOT), control));
        return control;
    }
}
