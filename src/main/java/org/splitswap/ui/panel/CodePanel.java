package org.splitswap.ui.panel;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.binding.DoubleExpression;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.splitswap.run.result.MapResult;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.KernelListing;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.loop.HostLoops;
import org.splitswap.show.code.AllocatorListing;
import org.splitswap.show.code.Listing;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.ui.code.CodeEditor;
import org.splitswap.ui.code.DraftOffer;
import org.splitswap.ui.code.LineMark;
import org.splitswap.ui.code.LineStepper;
import org.splitswap.ui.code.LoopState;
import org.splitswap.ui.code.Syntax;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.Panel;
import org.splitswap.ui.control.Theme;
import org.splitswap.ui.control.WrappingLabel;
import org.splitswap.ui.model.Models;
import org.splitswap.ui.model.Playback;
import org.splitswap.ui.model.ProgramEditor;

/** The host loop, the allocator and the kernels as they ran, with the lines of the picture lit. */
final class CodePanel extends Panel {
    private static final double LEAST_HEIGHT = 200;

    /** A tab: what it puts in the editor, and what it marks there for a picture. */
    private record Page(String name, Runnable open, Consumer<Viewpoint> follow) {}

    private final Playback playback;
    private final ProgramEditor loop;
    private final LineStepper stepper;
    private final TabPane tabs = Controls.styled(new TabPane(), Styles.DENSE, "code-tabs");
    private final CodeEditor editor = CodeEditor.reading("code-text", "The code that ran");
    private final LoopState state;
    private final Label remark = Controls.styled(Controls.named("code-remark", new WrappingLabel()), "hint", "facts");
    private final Button edit = Controls.named("edit-loop", new Button("Edit", new FontIcon(Feather.EDIT_2)));
    private final DraftOffer offer;
    private List<Page> pages = List.of();
    private final Map<AllocatorKind, AllocatorListing> allocators = new EnumMap<>(AllocatorKind.class);

    CodePanel(Models models, LineStepper stepper, DoubleExpression scale, Runnable hide) {
        super("code", "Code");
        this.stepper = stepper;
        playback = models.playback();
        loop = models.loop();
        state = new LoopState("code-state", stepper);
        offer = new DraftOffer(loop);
        tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        tabs.setMinWidth(0);
        tabs.setPrefWidth(0);
        HBox.setHgrow(tabs, Priority.ALWAYS);
        edit.setMinWidth(USE_PREF_SIZE);
        edit.setTooltip(new Tooltip("Edit the host loop, and run it  (I)"));
        edit.setOnAction(event -> loop.edit());
        header.getChildren().remove(1, header.getChildren().size());
        header.getChildren().addAll(tabs, edit, Controls.iconButton(Feather.X, "Hide the code  (K)", hide));
        VBox body = new VBox(editor, remark, state);
        body.styleProperty().bind(scale.map(factor -> Theme.fontSize(factor.doubleValue())));
        body.minHeightProperty().bind(scale.multiply(LEAST_HEIGHT));
        VBox.setVgrow(editor, Priority.ALWAYS);
        VBox.setVgrow(body, Priority.ALWAYS);
        getChildren().addAll(offer, body);

        editor.onGutterClicked(this::toggleBreakpoint);
        tabs.getSelectionModel().selectedIndexProperty().subscribe(this::open);
        playback.onRun(this::list);
        playback.futureHidden().subscribe(this::open);
        // The panel may be made while runs change places, before the editor has taken the new loop.
        loop.textOfRun().subscribe(this::open);
        loop.edited().subscribe(this::open);
        playback.onPicture(this::follow);
        stepper.breakpoints()
                .subscribe(() -> playback.viewpoint()
                        .get()
                        .filter(any -> showsLoop())
                        .ifPresent(viewpoint -> state.show(viewpoint, editor)));
        sceneProperty().subscribe(this::open);
        editor.heightProperty()
                .subscribe(
                        () -> Platform.runLater(() -> playback.viewpoint().get().ifPresent(this::follow)));
        playback.run().ifPresent(this::list);
    }

    /** Turns to the host loop, if the run has one. */
    void showLoop() {
        tabs.getSelectionModel().selectFirst();
    }

    void toggleBreakpointAtCaret() {
        toggleBreakpoint(editor.caretLine());
    }

    private void toggleBreakpoint(int line) {
        if (showsLoop() && line > 0) {
            stepper.toggle(loop.textOfRun().get(), line);
        }
    }

    private boolean showsLoop() {
        return tabs.getSelectionModel().getSelectedIndex() == 0
                && playback.run().flatMap(Run::ring).isPresent();
    }

    private void list(Run run) {
        List<Page> all = new ArrayList<>();
        run.ring()
                .ifPresent(ring -> all.add(new Page("Host loop", () -> openLoop(ring), viewpoint -> {
                    state.show(viewpoint, editor);
                    LoopState.reveal(viewpoint, editor);
                })));
        all.add(new Page(
                "Allocator", () -> show(Listing.of(allocator(run).text()), Syntax.java(), ""), this::followAllocator));
        run.map()
                .map(MapResult::kernels)
                .orElse(List.of())
                .forEach(kernel -> all.add(
                        new Page(kernel.function().replace('_', ' '), () -> openKernel(kernel), viewpoint -> {})));
        pages = all;
        List<String> names = all.stream().map(Page::name).toList();
        if (!names.equals(tabs.getTabs().stream().map(Tab::getText).toList())) {
            int selected = tabs.getSelectionModel().getSelectedIndex();
            tabs.getTabs().setAll(names.stream().map(Tab::new).toList());
            tabs.getSelectionModel().select(Math.max(0, Math.min(selected, names.size() - 1)));
        }
        open();
    }

    /** Nothing is done for a panel that is not on screen. */
    private Optional<Page> page() {
        int selected = tabs.getSelectionModel().getSelectedIndex();
        return getScene() == null || selected < 0 || selected >= pages.size()
                ? Optional.empty()
                : Optional.of(pages.get(selected));
    }

    private void open() {
        page().ifPresent(page -> {
            editor.mark(Map.of());
            editor.setTakesBreakpoints(showsLoop());
            Stream.of(edit, state).forEach(part -> Controls.show(part, showsLoop()));
            offer.setWanted(showsLoop());
            page.open().run();
            playback.viewpoint().get().ifPresent(this::follow);
        });
    }

    private void follow(Viewpoint viewpoint) {
        // While runs change places, the picture is still the old one's.
        if (playback.run()
                .filter(run -> run.trace().equals(viewpoint.run().trace()))
                .isPresent()) {
            page().ifPresent(page -> page.follow().accept(viewpoint));
        }
    }

    private void openLoop(RingSettings ring) {
        String text = loop.textOfRun().get();
        Listing listing = ring.fault() == Fault.NONE || playback.hidesFuture()
                ? Listing.of(text)
                : Listing.diff(text, HostLoops.fixOf(ring));
        show(
                listing,
                Syntax.hostLoop(),
                Stream.of(
                                listing.hasChanges() ? "− is the fault, and + its fix." : "",
                                loop.edited().get() ? "This is the loop that ran; Edit has what you typed since." : "")
                        .collect(Collectors.joining(" "))
                        .strip());
    }

    private void openKernel(KernelListing kernel) {
        show(Listing.of(kernel.source()), Syntax.kernel(), String.join("\n", kernel.facts()));
        editor.showAtTop(1
                + (int) kernel.source()
                        .lines()
                        .takeWhile(text -> !text.startsWith("__kernel"))
                        .count());
    }

    private void show(Listing listing, Syntax syntax, String words) {
        editor.show(listing, syntax);
        remark.setText(words);
        Controls.show(remark, !words.isEmpty());
    }

    private void followAllocator(Viewpoint viewpoint) {
        List<Integer> lines = allocator(viewpoint.run()).linesOf(viewpoint);
        editor.mark(Map.of(LineMark.LIT, Set.copyOf(lines)));
        if (!lines.isEmpty()) {
            editor.reveal(lines.get(lines.size() - 1), lines);
        }
    }

    private AllocatorListing allocator(Run run) {
        return allocators.computeIfAbsent(run.layout().allocator(), AllocatorListing::new);
    }
}
