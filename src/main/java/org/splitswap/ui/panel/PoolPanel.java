package org.splitswap.ui.panel;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import javafx.application.Platform;
import javafx.beans.binding.DoubleExpression;
import javafx.css.PseudoClass;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;
import org.splitswap.course.question.Question;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.show.figure.Detail;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.memory.PoolGeometry;
import org.splitswap.show.figure.memory.PoolStatus;
import org.splitswap.show.figure.paper.AllocatorPictures;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.FigureCanvas;
import org.splitswap.ui.model.Models;
import org.splitswap.ui.model.PoolEditor;
import org.splitswap.ui.model.Tutor;

/** The pool. Until the user zooms, it follows each event down to blocks that are too small to see. */
public final class PoolPanel extends ZoomPanel {
    /** With less room than this beside the title and the buttons, in widths of the title, the figures get a line of their own. */
    private static final double LEAST_STATUS = 4;

    private final PoolEditor editor;
    private final ContextMenu offer = new ContextMenu();

    private final Tutor tutor;

    PoolPanel(Models models, DoubleExpression scale) {
        super("pool", "Memory pool", models.playback(), scale);
        editor = models.editor();
        tutor = models.tutor();
        canvas.minHeightProperty().bind(scale.multiply(PoolGeometry.LEAST_HEIGHT * 0.8));

        playback.onRun(run -> chosen = Optional.empty());
        playback.onCursor((run, cursor) -> chosen = chosen.filter(range -> !range.equals(whole(run))));
        playback.onPicture(viewpoint -> {
            PoolStatus now = PoolStatus.of(viewpoint);
            status.setText(now.words());
            status.pseudoClassStateChanged(PseudoClass.getPseudoClass("warning"), now.isFragmented());
            canvas.setAccessibleText("Memory pool: " + status.getText());
        });
        canvas.setTips(this::tip);
        canvas.onClick(this::click);
        header.getChildren().add(binarySwitch());
        header.widthProperty().subscribe(() -> Platform.runLater(this::placeStatus));
        playback.onRun(run -> Platform.runLater(this::placeStatus));
    }

    private ToggleButton binarySwitch() {
        ToggleButton binary =
                Controls.styled(Controls.named("binary", new ToggleButton("Binary")), Styles.SMALL, "tight");
        binary.setMinWidth(USE_PREF_SIZE);
        binary.setTooltip(new Tooltip("Addresses in binary, with the bit that tells a block from its buddy"));
        binary.selectedProperty().addListener((property, old, on) -> playback.setBinary(on));
        playback.viewpoint()
                .subscribe(shown -> shown.ifPresent(viewpoint -> {
                    Controls.show(
                            binary,
                            viewpoint.run().layout().allocator() == AllocatorKind.BUDDY
                                    && viewpoint.shows(Detail.FIGURES));
                    binary.setSelected(viewpoint.binary());
                }));
        return binary;
    }

    private void placeStatus() {
        double taken = header.getChildren().stream()
                .filter(child -> child.isManaged() && !child.equals(status))
                .mapToDouble(child -> child.prefWidth(-1) + header.getSpacing())
                .sum();
        boolean beside = header.getWidth() - taken
                >= LEAST_STATUS * header.getChildren().get(0).prefWidth(-1);
        if (beside && !header.getChildren().contains(status)) {
            header.getChildren().add(2, status);
        } else if (!beside && !getChildren().contains(status)) {
            getChildren().add(1, status);
        }
    }

    @Override
    void draw(Sketch sketch, Rect area, Viewpoint viewpoint) {
        AllocatorPictures.of(viewpoint.run()).draw(sketch, area, viewpoint, chosen);
    }

    @Override
    Axis axis(Viewpoint viewpoint) {
        return AllocatorPictures.of(viewpoint.run()).axis(canvas.area(), viewpoint, chosen);
    }

    @Override
    Range limit(Range range, Run run) {
        return range.within(whole(run), 2.0 * run.layout().minBlock());
    }

    @Override
    double centre(Viewpoint viewpoint, Range range) {
        return viewpoint
                .event()
                .flatMap(event -> event instanceof PoolEvent change ? change.place() : Optional.empty())
                .map(extent -> (double) extent.offset())
                .filter(range::contains)
                .orElse(range.from() + range.length() / 2);
    }

    /** Shows the whole pool until the cursor next moves, and then follows events again. */
    @Override
    public void fit() {
        change(axis -> whole(playback.run().orElseThrow()));
    }

    private static Range whole(Run run) {
        return AllocatorPictures.of(run).whole(run);
    }

    /** What a pointer stands for as an answer: the very address if the question asks for one, and else the thing under it. */
    private Optional<Extent> placeAt(FigureCanvas.Pointer pointer, Question question) {
        if (question.choices().isEmpty()) {
            double address = axis().valueAt(pointer.x());
            Range range = axis().range();
            return address >= range.from() && address < range.to()
                    ? Optional.of(new Extent((long) address, 1))
                    : Optional.empty();
        }
        if (pointer.target() instanceof Target.OfBlock picked) {
            return Optional.of(picked.block().extent());
        }
        return pointer.target() instanceof Target.OfExtent place ? Optional.of(place.extent()) : Optional.empty();
    }

    private Optional<String> tip(FigureCanvas.Pointer pointer) {
        Optional<Question> asked = tutor.clickable();
        if (asked.flatMap(question -> placeAt(pointer, question).flatMap(question::judgeClick))
                .isPresent()) {
            return Optional.of("Click to put it here");
        }
        boolean frees = pointer.target() instanceof Target.OfBlock && editor.editsInPlace() && asked.isEmpty();
        return pointer.spot().map(spot -> spot.tip().get() + (frees ? "\nClick to free it" : ""));
    }

    private void click(FigureCanvas.Pointer pointer, MouseEvent event) {
        offer.hide();
        Optional<Question> asked = tutor.clickable();
        Optional<Extent> answer = asked.flatMap(question -> placeAt(pointer, question));
        if (answer.isPresent() && tutor.answerAt(answer.get())) {
            return;
        }
        if (pointer.target() instanceof Target.OfExtent place) {
            change(axis -> new Range(place.extent().offset(), place.extent().end()));
        } else if (asked.isPresent()) {
            playback.select(pointer.target()); // a near miss must not free a block
        } else if (pointer.target() instanceof Target.OfBlock picked && editor.editsInPlace()) {
            editor.free(picked.block());
        } else {
            playback.select(pointer.target());
            if (pointer.target() instanceof Target.OfBlock picked) {
                offer.getItems()
                        .setAll(List.of(Controls.item(
                                "Free " + picked.block().name() + " in a copy of the pool",
                                () -> editor.free(picked.block()))));
                offer.show(canvas.getScene().getWindow(), event.getScreenX() + 8, event.getScreenY() + 8);
            }
        }
    }
}
