package org.splitswap.course.question;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.Phrases;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.lang.debug.LaneSets;
import org.splitswap.runtime.lang.debug.LaneVariable;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.lang.vm.Observer;
import org.splitswap.runtime.simt.trace.Coverage;
import org.splitswap.runtime.simt.trace.GroupState;
import org.splitswap.runtime.simt.trace.Region;
import org.splitswap.runtime.simt.trace.Touch;
import org.splitswap.runtime.simt.trace.WarpEvent;
import org.splitswap.runtime.simt.trace.WarpState;
import org.splitswap.show.figure.warp.SourceNotes;
import org.splitswap.show.narrate.launch.LaneWords;

/** What will a warp do next? Each question is anchored at the event that answers it. */
record WarpQuestions(Facts.RunPosition position) {
    private static final int MOST_VARIABLES = 3;

    /** The question that an event raises by itself. One lane alone, or a test that all pass, is no lesson. */
    Optional<Question> any() {
        if (position.event() instanceof WarpEvent.Branch branch && branch.diverges()) {
            return Optional.of(lanes());
        }
        if (!(position.event() instanceof WarpEvent.Access access)
                || access.touches().size() < 2
                || !access.touches().stream().allMatch(Touch::inside)) {
            return Optional.empty();
        }
        if (access.kind() != Observer.Access.READ
                && access.coverage().busiestCell().size() > 1) {
            return Optional.of(cell());
        }
        return switch (region(access).space()) {
            case LOCAL -> Optional.of(bankWays());
            case GLOBAL -> Optional.of(sectors());
            default -> Optional.empty();
        };
    }

    /** At a test, it asks about the line that comes next. A statement straight after a test is asked about before that. */
    Question lanes() {
        Trace<RunState> trace = position.run().trace();
        int cursor = position.cursor();
        if (position.event() instanceof WarpEvent.Statement
                && cursor > 0
                && trace.get(cursor - 1).event() instanceof WarpEvent.Branch) {
            return new WarpQuestions(new Facts.RunPosition(position.run(), cursor - 1)).lanes();
        }
        if (!(position.event() instanceof WarpEvent.Branch branch)) {
            return whoRuns(position.event(WarpEvent.Statement.class), cursor, cursor - 1);
        }
        int line = state(cursor).currentWarp().line();
        OptionalInt next = trace.next(cursor, WarpEvent.Statement.class::isInstance);
        if (next.isPresent()
                && trace.get(next.getAsInt()).event() instanceof WarpEvent.Statement statement
                && statement.warp() == branch.warp()
                && statement.line() != line
                && statement.active() == branch.taken()) {
            return whoRuns(statement, next.getAsInt(), cursor - 1);
        }
        return new LanePick(
                "In which lanes of warp %s will the test on line %s be true? Click them."
                        .formatted(branch.warp(), line),
                new Question.Stops(cursor - 1, cursor),
                branch.taken(),
                width(),
                lane -> LaneSets.contains(branch.taken() | branch.notTaken(), lane)
                        ? tested(branch, cursor, lane)
                        : idle(state(cursor).currentWarp(), lane));
    }

    Question sectors() {
        WarpEvent.Access access = access(Space.GLOBAL);
        Coverage coverage = access.coverage();
        int lanes = access.touches().size();
        int sectors = coverage.sectors().size();
        String why = "%s %s in %s of 32 bytes."
                .formatted(
                        touched(access),
                        coverage.distinctBytes() == access.bytes() ? "That lies" : "They lie",
                        Counts.of(sectors, "sector"));
        return new Choice.Amounts(sectors, why)
                .or(
                        coverage.fewestSectors(),
                        "That would do if the %s bytes lay side by side from the start of a sector. %s"
                                .formatted(coverage.distinctBytes(), why))
                .or(lanes, "That is one for each lane, but lanes whose bytes are in the same sector share it. " + why)
                .or(1, "One sector holds only 32 neighbouring bytes. " + why)
                .or(
                        sectors > 2 ? sectors / 2 : 2L * sectors,
                        (sectors > 2
                                        ? "That is too few: a sector moves if any byte of it is wanted. "
                                        : "That is too many: only a sector with a wanted byte moves. ")
                                + why)
                .ask(
                        about(access) + " How many 32-byte sectors will that touch?",
                        stops(),
                        count -> Counts.of(count, "sector"));
    }

    Question bankWays() {
        WarpEvent.Access access = access(Space.LOCAL);
        Coverage coverage = access.coverage();
        int ways = coverage.bankWays();
        Map.Entry<Integer, List<Integer>> busiest = coverage.banks().entrySet().stream()
                .filter(bank -> bank.getValue().size() == ways)
                .findFirst()
                .orElseThrow();
        String why = touched(access) + " A word's bank is its number mod 32, so "
                + (ways == 1
                        ? "no bank has more than one word to serve."
                        : "bank %s has to serve words %s."
                                .formatted(
                                        busiest.getKey(),
                                        Phrases.some(busiest.getValue().stream()
                                                .map(String::valueOf)
                                                .toList())));
        return new Choice.Amounts(ways, why)
                .or(
                        Long.bitCount(coverage.lanesIn(busiest.getKey())),
                        "So many lanes use bank %s, but those that want the same word get it together. %s"
                                .formatted(busiest.getKey(), why))
                .or(1, "Different words can be in the same bank. " + why)
                .or(access.touches().size(), "That would need every lane to want a different word of one bank. " + why)
                .or(ways > 2 ? ways / 2 : 2L * ways, (ways > 2 ? "That is too few. " : "That is too many. ") + why)
                .ask(
                        about(access) + " How many ways will its worst bank conflict be?",
                        stops(),
                        count -> count == 1 ? "1: no conflict" : count + " ways");
    }

    /** Of the cell that the most lanes write. */
    Question cell() {
        Trace<RunState> trace = position.run().trace();
        if (position.event() instanceof WarpEvent.LostUpdate) {
            int write = trace.latest(position.cursor(), WarpEvent.Access.class::isInstance)
                    .orElseThrow();
            return new WarpQuestions(new Facts.RunPosition(position.run(), write)).cell();
        }
        WarpEvent.Access access = position.event(WarpEvent.Access.class);
        if (access.kind() == Observer.Access.READ
                || access.coverage().busiestCell().isEmpty()) {
            throw new NoSuchElementException();
        }
        List<Touch> writers = access.coverage().busiestCell();
        Touch first = writers.get(0);
        Touch last = writers.get(writers.size() - 1);
        String cell = nameOf(access, first);
        boolean atomic = access.kind() == Observer.Access.ATOMIC;
        String why = writers.size() == 1
                ? "Only lane %s writes %s, and leaves %s.".formatted(last.lane(), cell, last.value())
                : atomic
                        ? "%s lanes take turns at %s, and each starts from what the one before left, so it ends at %s."
                                .formatted(writers.size(), cell, last.value())
                        : "%s lanes write %s in lock-step, and only one write stays: here the last, lane %s's %s."
                                .formatted(writers.size(), cell, last.lane(), last.value());
        SortedMap<String, String> reasons =
                new TreeMap<>(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));
        reasons.put(last.value(), why);
        if (!first.before().equals(LaneVariable.UNSET)) {
            reasons.putIfAbsent(first.before(), "That is what it holds now. " + why);
        }
        reasons.putIfAbsent(first.value(), "That is what lane %s leaves there. %s".formatted(first.lane(), why));
        sumOfChanges(writers)
                .filter(sum -> !atomic)
                .ifPresent(sum -> reasons.putIfAbsent(
                        sum, "That would need each lane to see the others' changes, as with an atomic. " + why));
        access.touches().stream()
                .filter(touch -> touch.inside() && touch.offset() != first.offset())
                .limit(2)
                .forEach(other -> reasons.putIfAbsent(
                        other.value(),
                        "Lane %s leaves that in %s. %s".formatted(other.lane(), nameOf(access, other), why)));
        int revealed = position.cursor() < trace.last()
                        && trace.get(position.cursor() + 1).event() instanceof WarpEvent.LostUpdate
                ? position.cursor() + 1
                : position.cursor();
        return new Choice(
                "%s What will %s hold afterwards?".formatted(about(access), cell),
                new Question.Stops(position.cursor() - 1, revealed),
                reasons,
                last.value());
    }

    private Question whoRuns(WarpEvent.Statement statement, int at, int asked) {
        WarpState warp = state(at).currentWarp();
        Event answering = position.run().trace().get(asked + 1).event();
        return new LanePick(
                "Which lanes of warp %s will run line %s next? Click them."
                        .formatted(statement.warp(), statement.line()),
                new Question.Stops(asked, at),
                statement.active(),
                width(),
                lane -> {
                    boolean runs = LaneSets.contains(statement.active(), lane);
                    if (answering instanceof WarpEvent.Branch branch
                            && runs == LaneSets.contains(branch.taken(), lane)
                            && LaneSets.contains(branch.taken() | branch.notTaken(), lane)) {
                        return tested(branch, asked + 1, lane)
                                + (runs ? " So it runs line " + statement.line() + "." : " So it waits.");
                    }
                    return !runs
                            ? idle(warp, lane)
                            : warp.resumed().stream()
                                    .filter(some -> LaneSets.contains(some.lanes(), lane))
                                    .findFirst()
                                    .map(some -> "Lane %s was waiting (%s), and goes on here."
                                            .formatted(lane, LaneWords.why(some)))
                                    .orElse("Lane %s is active, and nothing on the way stops it.".formatted(lane));
                });
    }

    private String tested(WarpEvent.Branch branch, int cursor, int lane) {
        WarpState warp = state(cursor).currentWarp();
        Set<String> names = SourceNotes.of(position.run()).namesOn(warp.line());
        List<String> values = warp.variables().stream()
                .filter(variable ->
                        names.contains(variable.name()) && !variable.type().contains("*"))
                .limit(MOST_VARIABLES)
                .map(variable -> variable.name() + " = " + variable.values().get(lane))
                .toList();
        return "In lane %s%s the test on line %s is %s."
                .formatted(
                        lane,
                        values.isEmpty() ? "" : ", with " + Phrases.and(values) + ",",
                        warp.line(),
                        LaneSets.contains(branch.taken(), lane));
    }

    private static String idle(WarpState warp, int lane) {
        return "Lane %s is not active: %s."
                .formatted(lane, LaneWords.why(warp.whyWaiting(lane).orElseThrow()));
    }

    /** What a cell of whole numbers would hold if every lane's change counted. */
    private static Optional<String> sumOfChanges(List<Touch> writers) {
        String start = writers.get(0).before();
        if (!Stream.concat(Stream.of(start), writers.stream().map(Touch::value))
                .allMatch(value -> value.matches("-?\\d{1,12}"))) {
            return Optional.empty();
        }
        return Optional.of(Long.toString(Long.parseLong(start)
                + writers.stream()
                        .mapToLong(touch -> Long.parseLong(touch.value()) - Long.parseLong(start))
                        .sum()));
    }

    private String about(WarpEvent.Access access) {
        Region region = region(access);
        return "On line %s, %s of warp %s will each %s %s of “%s”."
                .formatted(
                        state(position.cursor()).currentWarp().line(),
                        Counts.of(access.touches().size(), "lane"),
                        access.warp(),
                        access.kind() == Observer.Access.READ
                                ? "read"
                                : access.kind() == Observer.Access.WRITE ? "write" : "atomically update",
                        Counts.of(access.bytes(), "byte"),
                        region.name());
    }

    private String touched(WarpEvent.Access access) {
        List<String> cells = access.touches().stream()
                .filter(Touch::inside)
                .map(touch -> nameOf(access, touch))
                .distinct()
                .toList();
        return "The lanes touch "
                + (cells.size() <= 4
                        ? Phrases.and(cells)
                        : String.join(", ", cells.subList(0, 3)) + " and so on to " + cells.get(cells.size() - 1))
                + ".";
    }

    private String nameOf(WarpEvent.Access access, Touch touch) {
        return region(access).nameOf(region(access).indexAt(touch.offset())) + access.part();
    }

    private WarpEvent.Access access(Space space) {
        WarpEvent.Access access = position.event(WarpEvent.Access.class);
        if (region(access).space() != space || access.touches().stream().noneMatch(Touch::inside)) {
            throw new NoSuchElementException();
        }
        return access;
    }

    private Region region(WarpEvent.Access access) {
        return state(Trace.START).regions().get(access.region());
    }

    private Question.Stops stops() {
        return new Question.Stops(position.cursor() - 1, position.cursor());
    }

    private int width() {
        return state(Trace.START).group().range().warp();
    }

    private GroupState state(int cursor) {
        return position.run().trace().stateAt(cursor).group().orElseThrow();
    }
}
