package org.splitswap.course.question;

import static org.splitswap.course.question.Facts.Quantity.bytes;
import static org.splitswap.course.question.Facts.Quantity.count;
import static org.splitswap.course.question.Facts.Quantity.share;

import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.run.result.LaunchRun;
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.lang.debug.LaneVariable;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.lang.vm.Observer;
import org.splitswap.runtime.simt.LineCounts;
import org.splitswap.runtime.simt.trace.Coverage;
import org.splitswap.runtime.simt.trace.GroupState;
import org.splitswap.runtime.simt.trace.Region;
import org.splitswap.runtime.simt.trace.WarpEvent;

/** The {@link Facts} of a launch: its sizes, its modelled counts, and the values in its lanes and its memory. */
final class LaunchFacts {
    private static final Pattern CELL = Pattern.compile("(\\w+)\\[(\\d{1,9})]");
    private static final Pattern SUM = Pattern.compile("sum of (\\w+)");
    private static final Pattern VARIABLE = Pattern.compile("(\\w+) of lane (\\d{1,2})");

    private LaunchFacts() {}

    static void addTo(Map<String, Function<Facts.RunPosition, Facts.Quantity>> all) {
        all.put("work-items", at -> count((long) range(at).groups() * range(at).groupSize()));
        all.put("groups", at -> count(range(at).groups()));
        all.put("group-size", at -> count(range(at).groupSize()));
        all.put("warp-size", at -> count(range(at).warp()));
        all.put("problems", at -> count(launch(at).result().problems().size()));
        all.put(
                "total-sectors",
                at -> count(launch(at).result().lines().stream()
                        .mapToLong(LineCounts::sectors)
                        .sum()));

        all.put("group", at -> count(launch(at).group().index()));
        all.put("warps", at -> count(launch(at).group().warps()));
        all.put("statements", at -> count(soFar(at, WarpEvent.Statement.class).count()));
        all.put("lane-statements", at -> count(laneStatements(at)));
        all.put(
                "active-share",
                at -> share((double) laneStatements(at)
                        / Math.max(
                                1,
                                soFar(at, WarpEvent.Statement.class).count()
                                        * range(at).warp())));
        all.put(
                "lost-updates",
                at -> count(soFar(at, WarpEvent.LostUpdate.class)
                        .mapToLong(WarpEvent.LostUpdate::count)
                        .sum()));
        all.put("global-atomics", at -> count(atomics(at, Space.GLOBAL)));
        all.put("local-atomics", at -> count(atomics(at, Space.LOCAL)));

        all.put("line", at -> count(statement(at).line()));
        all.put("active-lanes", at -> count(Long.bitCount(statement(at).active())));
        all.put(
                "true-lanes",
                at -> count(Long.bitCount(at.event(WarpEvent.Branch.class).taken())));
        all.put(
                "false-lanes",
                at -> count(Long.bitCount(at.event(WarpEvent.Branch.class).notTaken())));
        all.put(
                "wanted",
                at -> bytes(at.event(WarpEvent.Access.class).coverage().distinctBytes()));
        all.put("sectors", at -> count(coverage(at, Space.GLOBAL).sectors().size()));
        all.put("bank-ways", at -> count(coverage(at, Space.LOCAL).bankWays()));
    }

    /** A fact that names something of the kernel's own: {@code counts[2]}, {@code sum of counts} or {@code x of lane 3}. */
    static Optional<Function<Facts.RunPosition, Facts.Quantity>> valueNamed(String fact) {
        Matcher cell = CELL.matcher(fact);
        if (cell.matches()) {
            return Optional.of(at -> cellOf(region(at, cell.group(1)), Integer.parseInt(cell.group(2))));
        }
        Matcher sum = SUM.matcher(fact);
        if (sum.matches()) {
            return Optional.of(at -> sumOf(region(at, sum.group(1))));
        }
        Matcher variable = VARIABLE.matcher(fact);
        return variable.matches()
                ? Optional.of(at -> variableOf(at, variable.group(1), Integer.parseInt(variable.group(2))))
                : Optional.empty();
    }

    private static Facts.Quantity cellOf(Region region, int index) {
        return shown(region.cell(index).orElseThrow().value());
    }

    private static Facts.Quantity sumOf(Region region) {
        double sum = IntStream.range(0, region.count())
                .mapToDouble(index -> cellOf(region, index).value())
                .sum();
        if (sum != Math.rint(sum)) {
            throw new NoSuchElementException();
        }
        return count((long) sum);
    }

    /** Of two variables with one name, the inner hides the outer. */
    private static Facts.Quantity variableOf(Facts.RunPosition at, String name, int lane) {
        List<String> values = state(at).currentWarp().variables().stream()
                .filter(variable -> variable.name().equals(name))
                .reduce((outer, inner) -> inner)
                .orElseThrow()
                .values();
        if (lane >= values.size() || values.get(lane).equals(LaneVariable.ABSENT)) {
            throw new NoSuchElementException();
        }
        return shown(values.get(lane));
    }

    /** A value keeps the words that the view has for it. Only a plain number can be reckoned with. */
    private static Facts.Quantity shown(String value) {
        return value.matches("-?\\d+(\\.\\d+)?")
                ? new Facts.Quantity(Double.parseDouble(value), Facts.Unit.COUNT, value)
                : Facts.Quantity.text(value);
    }

    private static long laneStatements(Facts.RunPosition at) {
        return soFar(at, WarpEvent.Statement.class)
                .mapToLong(statement -> Long.bitCount(statement.active()))
                .sum();
    }

    private static long atomics(Facts.RunPosition at, Space space) {
        List<Region> regions = state(at).regions();
        return soFar(at, WarpEvent.Access.class)
                .filter(access -> access.kind() == Observer.Access.ATOMIC
                        && regions.get(access.region()).space() == space)
                .mapToLong(access -> access.touches().size())
                .sum();
    }

    private static WarpEvent.Statement statement(Facts.RunPosition at) {
        return soFar(at, WarpEvent.Statement.class)
                .reduce((earlier, later) -> later)
                .orElseThrow();
    }

    private static Coverage coverage(Facts.RunPosition at, Space space) {
        WarpEvent.Access access = at.event(WarpEvent.Access.class);
        if (state(at).regions().get(access.region()).space() != space) {
            throw new NoSuchElementException();
        }
        return access.coverage();
    }

    private static Region region(Facts.RunPosition at, String name) {
        return state(at).regions().stream()
                .filter(region -> region.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static <E extends WarpEvent> Stream<E> soFar(Facts.RunPosition at, Class<E> type) {
        if (at.run().launch().isEmpty()) {
            throw new NoSuchElementException();
        }
        return IntStream.rangeClosed(0, at.cursor())
                .mapToObj(index -> at.run().trace().get(index).event())
                .filter(type::isInstance)
                .map(type::cast);
    }

    private static GroupState state(Facts.RunPosition at) {
        return at.run().trace().stateAt(at.cursor()).group().orElseThrow();
    }

    private static KernelLaunch.Range range(Facts.RunPosition at) {
        return launch(at).range();
    }

    private static LaunchRun launch(Facts.RunPosition at) {
        return at.run().launch().orElseThrow();
    }
}
