package org.splitswap.run.scenario.yaml;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.splitswap.base.Counts;

/** The notes on how a scenario's values were read. A habit of writing repeats on every line, so a few stand for all. */
final class ValueNotes implements Consumer<String> {
    private static final int SHOWN = 3;

    private final List<String> first = new ArrayList<>();
    private int further;

    @Override
    public void accept(String note) {
        if (first.size() < SHOWN) {
            first.add(note);
        } else {
            further++;
        }
    }

    Stream<String> sentences() {
        return further == 0
                ? first.stream()
                : Stream.concat(
                        first.stream(), Stream.of("The same goes for " + Counts.of(further, "more value") + "."));
    }
}
