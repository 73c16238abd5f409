package org.splitswap.run.scenario.yaml;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.splitswap.base.Keywords;
import org.splitswap.run.scenario.launch.ArgumentSpec;
import org.splitswap.run.scenario.launch.Fill;
import org.splitswap.run.scenario.launch.LaunchSizes;
import org.splitswap.run.scenario.launch.LaunchSpec;
import org.splitswap.run.scenario.launch.Spread;
import org.splitswap.runtime.lang.KernelLaunch;

/** A scenario's {@code launch} as YAML. */
public final class LaunchWriter {
    /** Keeps a long list's lines short enough for any editor. */
    private static final int NUMBERS_PER_LINE = 16;

    private LaunchWriter() {}

    /** The keys but for the source, each with its indentation. */
    static List<String> keys(LaunchSpec launch) {
        KernelLaunch.Range range = launch.range();
        List<String> keys = new ArrayList<>();
        launch.kernel().ifPresent(name -> keys.add("  kernel: " + ScenarioWriter.quoted(name)));
        if (!launch.macros().isEmpty()) {
            keys.add("  define: "
                    + launch.macros().entrySet().stream()
                            .map(macro -> macro.getKey() + ": " + ScenarioWriter.quoted(macro.getValue()))
                            .collect(Collectors.joining(", ", "{", "}")));
        }
        keys.add("  global: " + LaunchSizes.text(LaunchSizes.global(range)));
        keys.add("  local: " + LaunchSizes.text(LaunchSizes.local(range)));
        keys.add("  warp: " + range.warp());
        if (launch.item().isPresent()) {
            keys.add("  item: " + launch.item().getAsInt());
        } else if (launch.group().isPresent()) {
            keys.add("  group: " + launch.group().getAsInt());
        }
        if (launch.onlyGroup()) {
            keys.add("  only-group: true");
        }
        if (!launch.args().isEmpty()) {
            keys.add("  args:");
        }
        launch.args()
                .forEach((name, argument) -> keys.add("    " + ScenarioWriter.quoted(name) + ": " + text(argument)));
        return keys;
    }

    /** An argument as a user would type it. */
    public static String text(ArgumentSpec argument) {
        if (argument instanceof ArgumentSpec.Single single) {
            return single.number().toString();
        }
        if (argument instanceof ArgumentSpec.Listed list) {
            return text(list);
        }
        ArgumentSpec.Counted counted = (ArgumentSpec.Counted) argument;
        Fill fill = counted.fill();
        Spread spread = fill.spread();
        String start = "{count: " + counted.count();
        if (spread.constant().isPresent() && fill.seed().isEmpty()) {
            return start + ", fill: " + spread.constant().get() + "}";
        }
        return start + (fill.kind() == Fill.Kind.ZERO ? "" : ", fill: " + Keywords.of(fill.kind()))
                + spread.min()
                        .map(min -> ", min: " + min + ", max: " + spread.max().orElseThrow())
                        .orElse("")
                + spread.step().map(step -> ", step: " + step).orElse("")
                + (spread.transposed() > 1 ? ", transposed: " + spread.transposed() : "")
                + (fill.first() > 0 ? ", first: " + fill.first() : "")
                + (fill.seed().isPresent() ? ", seed: " + fill.seed().getAsInt() : "") + "}";
    }

    private static String text(ArgumentSpec.Listed list) {
        int rowsPerLine = Math.max(1, NUMBERS_PER_LINE / list.perRow());
        StringBuilder text = new StringBuilder("[");
        for (int row = 0; row < list.numbers().size() / list.perRow(); row++) {
            List<Number> numbers = list.numbers().subList(row * list.perRow(), (row + 1) * list.perRow());
            text.append(row == 0 ? "" : row % rowsPerLine == 0 ? ",\n      " : ", ")
                    .append(list.perRow() == 1 ? numbers.get(0) : numbers);
        }
        return text.append(']').toString();
    }
}
