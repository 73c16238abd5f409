package org.splitswap.ui.code;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.control.ScrollPane;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import org.splitswap.base.trace.Trace;
import org.splitswap.runtime.pipeline.Call;
import org.splitswap.show.code.LoopFocus;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.ui.control.Controls;

/** Beneath a host loop: where the host is, and the variables of the call behind the picture. It also marks the lines. */
public final class LoopState extends ScrollPane {
    private static final String NO_LINES =
            "This run was saved by the first release, which kept no lines, so none is lit. This is the loop that its settings choose; F5 runs it.";

    private final TextFlow flow = Controls.styled(new TextFlow(), "variables");
    private final LineStepper stepper;

    public LoopState(String id, LineStepper stepper) {
        this.stepper = stepper;
        flow.setId(id);
        getStyleClass().add("loop-state");
        setContent(flow);
        setFitToWidth(true);
        setHbarPolicy(ScrollBarPolicy.NEVER);
    }

    /** Shows a picture's lines in an editor that has the very text of its run. */
    public void show(Viewpoint viewpoint, CodeEditor editor) {
        LoopFocus focus = LoopFocus.of(viewpoint);
        editor.mark(Map.of(
                LineMark.LIT,
                focus.lit(),
                LineMark.HAZARD,
                Set.copyOf(focus.hazard()),
                LineMark.BLOCKED,
                focus.blocked().stream().boxed().collect(Collectors.toSet()),
                LineMark.BREAKPOINT,
                stepper.linesOfRun()));
        if (viewpoint.run().loop().isEmpty()) {
            flow.getChildren().setAll(List.of(new Text(NO_LINES)));
            return;
        }
        List<Text> words = new ArrayList<>();
        stepper.passedAt(viewpoint)
                .forEach(line -> words.add(new Text("Line " + line + " ran on the way to the lit one. ")));
        if (!focus.words().isEmpty()) {
            words.add(new Text(focus.words() + " "));
        }
        focus.call()
                .ifPresentOrElse(
                        call -> {
                            words.add(Controls.styled(
                                    new Text("When line " + call.line() + " ran"
                                            + (call.variables().isEmpty() ? ", no variable was in scope." : ":  ")),
                                    "lead"));
                            words.addAll(variables(call, focus.changed()));
                        },
                        () -> words.add(
                                new Text(
                                        (viewpoint.cursor() == Trace.START
                                                        ? ""
                                                        : "No line of the loop brought this about. ")
                                                + "Stepping lights the lines that run. A click on a line's number sets a breakpoint.")));
        flow.getChildren().setAll(words);
        setVvalue(0);
    }

    /** Scrolls an editor to the lines that a picture is about or, before the loop has begun, to a fault and its fix. */
    public static void reveal(Viewpoint viewpoint, CodeEditor editor) {
        LoopFocus focus = LoopFocus.of(viewpoint);
        focus.call().ifPresentOrElse(call -> editor.reveal(call.line(), focus.lit()), () -> {
            if (viewpoint.timeNanos() == 0) {
                editor.revealChanges();
            }
        });
    }

    /** The innermost come first, because they change most, and the rest may have to be scrolled to. */
    private static List<Text> variables(Call call, Set<Call.Variable> changed) {
        List<Text> texts = new ArrayList<>();

        IntStream.iterate(call.variables().size() - 1, at -> at >= 0, at -> at - 1)
                .mapToObj(call.variables()::get)
                .forEach(variable -> {
                    Text text = Controls.styled(
                            new Text((variable.name() + " = " + variable.value()).replaceAll("(?<!,) ", "\u00a0")),
                            "variable");
                    if (changed.contains(variable)) {
                        text.getStyleClass().add("changed");
                        text.setAccessibleHelp("It has just changed.");
                    }
                    texts.add(text);
                    texts.add(new Text("    "));
                });
        return texts;
    }
}
