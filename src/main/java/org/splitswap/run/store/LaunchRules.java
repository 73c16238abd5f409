package org.splitswap.run.store;

import java.util.List;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.LaunchRun;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.lang.debug.LaneSets;
import org.splitswap.runtime.lang.debug.LaneVariable;
import org.splitswap.runtime.lang.debug.Waiting;
import org.splitswap.runtime.lang.token.CodeLimits;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.simt.CellType;
import org.splitswap.runtime.simt.Cells;
import org.splitswap.runtime.simt.LineCounts;
import org.splitswap.runtime.simt.Problem;
import org.splitswap.runtime.simt.trace.Cell;
import org.splitswap.runtime.simt.trace.GroupState;
import org.splitswap.runtime.simt.trace.Region;
import org.splitswap.runtime.simt.trace.WarpEvent;
import org.splitswap.runtime.simt.trace.WarpState;

/** What a saved launch and its events must refer to. */
final class LaunchRules {

    private final LaunchRun launch;
    private final KernelLaunch.Range range;
    private final long lines;

    private LaunchRules(LaunchRun launch) {
        this.launch = launch;
        range = launch.range();
        lines = launch.source().text().lines().count() + 1;
    }

    static void require(Run run) {
        LaunchRules rules = new LaunchRules(run.launch().orElseThrow());
        GroupState before = run.trace().stateAt(Trace.START).group().orElseThrow();
        rules.check(before.regions());
        int step = 0;
        for (Trace.Replayed<RunState> replayed : run.trace().replay()) {
            Entry entry = replayed.entry();
            if (!(entry.event() instanceof WarpEvent event)) {
                throw new BadInputException("a launch has an event of another kind of run");
            }
            EventRules.require(
                    entry.timeNanos() == 0 && event.opensStep() == (entry.step() > step),
                    "a step that is not one statement");
            rules.requireLine(entry.line().orElse(0));
            rules.check(event, before);
            before = replayed.after().group().orElseThrow();
            step = entry.step();
        }
    }

    private void check(List<Region> regions) {
        for (Region region : regions) {
            double bytes = region.lengths().stream()
                    .mapToDouble(Integer::doubleValue)
                    .reduce(region.cellBytes(), (a, b) -> a * b);
            boolean sized = region.cellBytes() > 0
                    && region.lengths().stream().allMatch(length -> length > 0)
                    && bytes <= Integer.MAX_VALUE;
            possible(
                    sized
                            && region.space() != Space.PRIVATE
                            && region.cells().values().stream().allMatch(cell -> fits(cell, region)),
                    "a region of memory");
        }
        for (Cells cells : launch.result().buffers().values()) {
            CellType type = cells.type();
            possible(
                    type.bytes() > 0
                            && !type.parts().isEmpty()
                            && type.parts().stream()
                                    .allMatch(part -> part.offset() >= 0
                                            && part.offset()
                                                    <= type.bytes()
                                                            - part.type().size()),
                    "a buffer's type");
        }
        for (LineCounts line : launch.result().lines()) {
            possible(
                    isLine(line.line())
                            && line.activeShare() >= 0
                            && line.activeShare() <= 1
                            && line.sectors() >= 0
                            && line.bankWays() >= 0,
                    "a line's count");
        }
        launch.result().problems().forEach(this::check);
    }

    private void check(WarpEvent event, GroupState before) {
        WarpState warp = before.warp(event.warp());
        if (event instanceof WarpEvent.Statement statement) {
            check(statement);
            return;
        }
        EventRules.require(warp.statement().isPresent(), "a warp that has not started");
        long active = warp.statement().orElseThrow().active();
        if (event instanceof WarpEvent.Access access) {
            Region region = region(access.region(), before);
            EventRules.require(access.lanes() != 0 && (access.lanes() & ~active) == 0, "a lane that is not active");
            EventRules.require(
                    access.bytes() > 0
                            && access.bytes() <= CodeLimits.MEMORY_BYTES
                            && access.written().stream().allMatch(cell -> fits(cell, region))
                            && access.touches().stream()
                                    .allMatch(touch -> touch.inside()
                                            == (touch.offset() >= 0
                                                    && (long) touch.offset() + access.bytes() <= region.bytes())),
                    "a cell that is not there");
        } else if (event instanceof WarpEvent.Assign assign) {
            EventRules.require(!assign.variables().isEmpty(), "no variable");
            assign.variables().forEach(this::check);
        } else if (event instanceof WarpEvent.Branch branch) {
            EventRules.require(
                    (branch.taken() | branch.notTaken()) == active && (branch.taken() & branch.notTaken()) == 0,
                    "a lane that is not active");
        } else if (event instanceof WarpEvent.LostUpdate loss) {
            EventRules.require(
                    loss.offset() >= 0
                            && loss.offset() < region(loss.region(), before).bytes(),
                    "a cell that is not there");
            EventRules.require(
                    Stream.of(loss.lost(), loss.kept())
                            .allMatch(update -> update.lane() >= 0 && update.lane() < range.warp()),
                    "a lane that is not there");
        } else if (event instanceof WarpEvent.Found found) {
            check(found.problem());
        }
    }

    /** Each lane is either active or waits for just one reason. */
    private void check(WarpEvent.Statement statement) {
        long lanes = statement.active();
        boolean apart = lanes != 0 && (lanes & ~launch.group().lanesOf(statement.warp())) == 0;
        for (Waiting some : statement.waiting()) {
            apart &= some.lanes() != 0 && (lanes & some.lanes()) == 0 && (some.line() == 0 || isLine(some.line()));
            lanes |= some.lanes();
        }
        EventRules.require(apart && lanes == LaneSets.first(range.warp()), "lanes that do not make up a warp");
        statement.entering().forEach(this::check);
    }

    private void check(LaneVariable variable) {
        EventRules.require(variable.values().size() == range.warp(), "a variable without a value for each lane");
    }

    private void check(Problem problem) {
        boolean race = problem.kind() == Problem.Kind.RACE;
        possible(
                isLine(problem.line())
                        && isItem(problem.item())
                        && isItem(problem.other().orElse(0))
                        && problem.race().isPresent() == race
                        && problem.race()
                                .map(sides -> isLine(sides.otherLine())
                                        && problem.cell().isPresent())
                                .orElse(true)
                        && (problem.other().isPresent()
                                || !(race || problem.kind() == Problem.Kind.BARRIER_DIVERGENCE)),
                "a problem");
    }

    private static Region region(int index, GroupState state) {
        EventRules.require(index >= 0 && index < state.regions().size(), "memory that the launch does not have");
        return state.regions().get(index);
    }

    private boolean fits(Cell cell, Region region) {
        return cell.index() >= 0
                && cell.index() < region.count()
                && cell.writer() >= Cell.NOBODY
                && cell.writer() < range.groupSize();
    }

    private void requireLine(int line) {
        EventRules.require(isLine(line), "a line that is not in the kernel");
    }

    private boolean isLine(int line) {
        return line >= 1 && line <= lines;
    }

    private boolean isItem(int item) {
        return item >= 0 && item < range.globalX() * range.globalY();
    }

    private static void possible(boolean holds, String what) {
        if (!holds) {
            throw new BadInputException(what + " is impossible");
        }
    }
}
