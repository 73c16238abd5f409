package org.splitswap.course.lesson;

import java.util.Optional;
import java.util.stream.Stream;
import org.splitswap.run.result.Run;
import org.splitswap.show.figure.View;

/** A part of the window that a lesson's page can ask for, and that a presenter can enlarge. */
public enum WindowPart {
    POOL,
    TIMELINE,
    MAP,
    GRAPH,
    CHART,
    HISTORY,
    WARP,
    CODE,
    /** The settings, operations and events, for trying something. */
    CONTROLS;

    public Optional<View> view() {
        return Stream.of(View.values())
                .filter(view -> view.name().equals(name()))
                .findFirst();
    }

    public boolean suits(Run run) {
        return view().map(view -> view.suits(run)).orElse(true);
    }

    public static WindowPart usualFor(Run run) {
        return valueOf(View.usualFor(run).name());
    }
}
