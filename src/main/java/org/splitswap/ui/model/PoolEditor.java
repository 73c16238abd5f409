package org.splitswap.ui.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Limits;
import org.splitswap.base.Sizes;
import org.splitswap.base.trace.Search;
import org.splitswap.run.result.PoolLine;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Operation;
import org.splitswap.run.scenario.PoolKey;
import org.splitswap.run.scenario.PoolSpec;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.StepEdit;
import org.splitswap.run.scenario.StepParser;
import org.splitswap.run.scenario.yaml.PoolReader;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.PoolLayout;

/** "What if?" for the pool: each edit changes one line of the steps and replays the rest. */
public final class PoolEditor {
    private final Workbench workbench;
    private final ObservableList<PoolLine> lines = FXCollections.observableArrayList();

    public PoolEditor(Workbench workbench) {
        this.workbench = workbench;
        workbench.playback().onRun(run -> lines.setAll(PoolLine.of(run.scenario(), run.trace())));
    }

    public ObservableList<PoolLine> lines() {
        return FXCollections.unmodifiableObservableList(lines);
    }

    /** How many lines have started by the cursor. New operations go after them. */
    public int linesDone() {
        Playback playback = workbench.playback();
        int step = playback.run()
                .map(run -> run.trace().stepAt(playback.cursor().get()))
                .orElse(0);
        return Search.first(lines.size(), index -> lines.get(index).step() > step);
    }

    /** Whether an edit changes this scenario itself, and not a pool-only copy. */
    public boolean editsInPlace() {
        return workbench.scenario().isPoolOnly()
                && workbench.scenario().snapshot().isEmpty();
    }

    /** Opens an empty pool with the keys that a user has filled in. */
    public void newPool(Map<PoolKey, String> fields) {
        List<String> notes = new ArrayList<>();
        PoolSpec pool = PoolReader.parse(fields, notes::add);
        if (!pool.isSized()) {
            throw new BadInputException("a pool needs a size, such as 1M");
        }
        PoolLayout layout = pool.layout();
        boolean hasHoles = !layout.conventions().holes().isEmpty();
        String title = "A pool of "
                + (hasHoles ? Counts.of(layout.conventions().holes().size(), "hole") : Sizes.format(layout.size()));
        workbench.open(Scenario.ofPool(title, hasHoles ? pool : pool.fixedTo(layout), List.of()), notes);
    }

    /** A line as the user would type it for this pool. */
    public String text(PoolLine line) {
        return line.operation().text(workbench.scenario().pool().conventions().page());
    }

    /** Inserts what a user typed at the cursor. Says whether it was accepted. */
    public boolean insert(String typed) {
        return edit(linesDone(), 0, notes -> parse(typed, this::unusedName, notes));
    }

    public boolean replace(int index, String typed) {
        Operation old = lines.get(index).operation();
        return edit(
                index,
                1,
                notes -> parse(
                        typed, () -> old instanceof Operation.Request request ? request.name() : unusedName(), notes));
    }

    public void delete(int index) {
        edit(index, 1, notes -> List.of());
    }

    public void free(Block block) {
        edit(linesDone(), 0, notes -> List.of(new Operation.Free(PoolLine.oneWord(block.name()))));
    }

    /** A whole line of steps, or the short forms "B 300K" and "300K". */
    private List<Operation> parse(String typed, Supplier<String> name, Consumer<String> notes) {
        String text = typed.strip();
        String size = "(?i)(?!\\d[\\d,_]*\\s*[x×]\\s)([\\d.]|order[\\s-]*\\d+(\\s|$)).*";
        String[] words = text.split("\\s+", 2);
        boolean nameAndSize = words.length == 2 && words[1].matches(size) && !StepParser.isVerb(words[0]);
        String line = text.matches(size) ? "alloc " + name.get() + " " + text : nameAndSize ? "alloc " + text : text;
        OptionalLong page = workbench.scenario().pool().conventions().page();
        return new StepParser(page, usedNames()::contains, notes).parse(line, Limits.POOL_OPERATIONS - lines.size());
    }

    private Set<String> usedNames() {
        return lines.stream()
                .map(PoolLine::operation)
                .map(operation -> operation instanceof Operation.Request request ? request.name() : "")
                .collect(Collectors.toSet());
    }

    private String unusedName() {
        Set<String> used = usedNames();
        return IntStream.iterate(0, n -> n + 1)
                .mapToObj(n -> Character.toString('A' + n % 26) + (n < 26 ? "" : n / 26 + 1))
                .filter(name -> !used.contains(name))
                .findFirst()
                .orElseThrow();
    }

    private boolean edit(int index, int removed, Function<Consumer<String>, List<Operation>> typed) {
        Optional<Run> shown = workbench.playback().run();
        if (shown.isEmpty() || workbench.activity().get().isPresent()) {
            return false; // the lines on screen are about to be replaced
        }
        try {
            List<String> notes = new ArrayList<>();
            List<Operation> added = typed.apply(notes::add);
            Scenario base = shown.get().scenario();
            if (!editsInPlace()) {
                base = base.poolOnlyCopy(
                        shown.get().layout(),
                        lines.stream().map(PoolLine::operation).toList());
                notes.add("This is now a copy of the pool alone.");
            }
            StepEdit edit = StepEdit.splice(base, index, removed, added);
            edit.note().ifPresent(notes::add);
            // Stand just before the line that changed, and then play it.
            workbench.run(
                    workbench.request().changedTo(edit.scenario()).withNotes(notes),
                    new Arrival(saved -> saved.run().trace().endOfStep(index), failure -> {
                        if (failure.isEmpty() && !added.isEmpty()) {
                            workbench.playback().nextStep();
                        }
                    }));
            return true;
        } catch (BadInputException e) {
            workbench.notices().complain(e);
            return false;
        }
    }
}
