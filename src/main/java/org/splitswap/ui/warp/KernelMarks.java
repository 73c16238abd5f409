package org.splitswap.ui.warp;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.splitswap.runtime.pipeline.OwnKernelResult;
import org.splitswap.runtime.simt.LineCounts;
import org.splitswap.runtime.simt.Problem;
import org.splitswap.runtime.simt.trace.GroupState;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.warp.SourceNotes;
import org.splitswap.ui.code.CodeEditor;
import org.splitswap.ui.code.LineMark;
import org.splitswap.ui.code.LineNote;

/** Shows a launch's picture in an editor that has the very text of its kernel. */
public final class KernelMarks {
    /** An editor with room for so many characters has all of a line's counts beside it, and a narrower one the most telling. */
    private static final double ROOMY_CHARACTERS = 100;

    /** In a narrower editor, as beside a lesson, the code needs the counts' room. */
    private static final double COUNTED_CHARACTERS = 62;

    private static final double CHARACTER = 7.6;

    /** What the line numbers and the scroll bar take, in characters, and what a count does. */
    private static final int MARGINS = 8;

    private static final int COUNT = 9;

    private static final double SMALLEST_SHARE = 0.85;

    private KernelMarks() {}

    /** The size of text, a little below the wanted one if that keeps every line from wrapping. */
    public static double scaleFor(String text, double width, double wanted) {
        double fitting = Math.floor(50
                        * width
                        / (CHARACTER
                                * (MARGINS
                                        + (hasCounts(width / wanted) ? COUNT : 0)
                                        + text.lines()
                                                .mapToInt(String::length)
                                                .max()
                                                .orElse(0))))
                / 50;
        return fitting < SMALLEST_SHARE * wanted ? wanted : Math.min(wanted, fitting);
    }

    /** Whether an editor has room for the lines' counts. Its width is at the usual size of text, here and below. */
    public static boolean hasCounts(double width) {
        return width >= COUNTED_CHARACTERS * CHARACTER;
    }

    public static void show(Viewpoint viewpoint, CodeEditor editor, Set<Integer> breakpoints, double width) {
        GroupState state = viewpoint.after().group().orElseThrow();
        editor.mark(Map.of(
                LineMark.LIT, Set.of(state.currentWarp().line()),
                LineMark.FAULTY, SourceNotes.faultyLines(state),
                LineMark.BLOCKED, SourceNotes.barrierLines(state),
                LineMark.BREAKPOINT, breakpoints));
        int most = width >= ROOMY_CHARACTERS * CHARACTER ? 3 : 1;
        editor.annotate(SourceNotes.of(viewpoint.run()).counts(viewpoint).stream()
                .filter(counts -> hasCounts(width))
                .collect(Collectors.toMap(
                        LineCounts::line,
                        counts -> new LineNote(
                                SourceNotes.notes(counts).stream().limit(most).collect(Collectors.joining(", ")),
                                SourceNotes.explain(counts)))));
    }

    /** A pipeline has no current line in its kernel, and no counts. It marks the lines that the check found fault with. */
    public static void show(OwnKernelResult own, CodeEditor editor) {
        editor.mark(Map.of(
                LineMark.FAULTY,
                own.check().problems().stream().map(Problem::line).collect(Collectors.toSet())));
        editor.annotate(Map.of());
    }

    /** Scrolls to the current line. */
    public static void reveal(Viewpoint viewpoint, CodeEditor editor) {
        editor.reveal(SourceNotes.lineInView(viewpoint), List.of());
    }
}
