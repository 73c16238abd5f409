package org.splitswap.show.narrate.launch;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.Phrases;
import org.splitswap.run.result.LaunchRun;
import org.splitswap.runtime.lang.debug.StatementKind;
import org.splitswap.runtime.lang.debug.Waiting;
import org.splitswap.runtime.simt.trace.WarpEvent;
import org.splitswap.runtime.simt.trace.WarpState;
import org.splitswap.runtime.simt.trace.WorkGroup;

/** Which lanes of a warp run, and why: at a statement's start, and at its test. */
final class FlowSentences {
    private static final Pattern NAME = Pattern.compile("(?<![.\\w])[A-Za-z_]\\w*");

    private final LaunchRun launch;
    private final WarpState warp;
    private final WarpEvent.Statement statement;
    private final long active;

    FlowSentences(LaunchRun launch, WarpState warp) {
        this.launch = launch;
        this.warp = warp;
        statement = warp.statement().orElseThrow();
        active = statement.active();
    }

    String start() {
        return Stream.of(turn(), change(), running(), meaning(), idle())
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" "));
    }

    /** That another warp is running now, if it is. */
    String turn() {
        WorkGroup group = launch.group();
        int index = statement.warp();
        if (group.warps() == 1 || warp.earlier() == WarpState.Status.RUNNING) {
            return "";
        }
        int last = Long.bitCount(group.lanesOf(index)) - 1;
        return warp.earlier() != WarpState.Status.NOT_STARTED
                ? "Warp %s goes on from the barrier.".formatted(index)
                : "Warp %s starts, with %s."
                        .formatted(
                                index,
                                last == 0
                                        ? "work-item " + item(0)
                                        : "work-items %s to %s".formatted(item(0), item(last)));
    }

    /** Why lanes that waited are running again, if any are. The outermost reason says most. */
    String change() {
        if (warp.resumed().isEmpty()) {
            return "";
        }
        Waiting woken = warp.resumed().get(0);
        long all = warp.resumed().stream().mapToLong(Waiting::lanes).reduce(0, (a, b) -> a | b);
        String goOn = Phrases.capitalised(LaneWords.doing(all, "goes", "go")) + " on";
        boolean alone = all == active;
        return switch (woken.reason()) {
            case CONDITION_FALSE, BRANCH_DONE ->
                alone && woken.reason() == Waiting.Reason.CONDITION_FALSE
                        ? "Now it is the turn of %s, for which the test on line %s was false."
                                .formatted(LaneWords.some(all), woken.line())
                        : "The branch of line %s is over, so %s again."
                                .formatted(woken.line(), LaneWords.doing(all, "is active", "are active"));
            case LEFT_LOOP ->
                "The loop of line %s is over for its last lane, so %s again."
                        .formatted(woken.line(), LaneWords.doing(all, "is active", "are active"));
            case CONTINUED ->
                "The round is over, so %s back from “continue”.".formatted(LaneWords.doing(all, "is", "are"));
            case LATER_CASE -> "This is the case of %s.".formatted(LaneWords.some(all));
            case LEFT_SWITCH ->
                "The switch of line %s is over, so %s again."
                        .formatted(woken.line(), LaneWords.doing(all, "is active", "are active"));
            case RETURNED ->
                "The last lane has returned, so %s again.".formatted(LaneWords.doing(all, "is active", "are active"));
            case FINISHED, AT_BARRIER, PAST_END -> goOn + ".";
        };
    }

    /** Who runs the line. */
    String running() {
        String lanes = !isWholeWarp()
                ? Phrases.capitalised(LaneWords.some(active))
                : Long.bitCount(active) == 2 ? "Both lanes" : "All " + Counts.of(Long.bitCount(active), "lane");
        String verb = statement.afterCall()
                ? LaneWords.agreeing(active, "is", "are") + " back from the call on"
                : LaneWords.agreeing(active, "runs", "run");
        String function = statement.function().equals(launch.kernel()) ? "" : ", in " + statement.function();
        return "%s %s line %s%s.".formatted(lanes, verb, statement.line(), function);
    }

    /** The lanes that have a work-item and do not run the statement, the latest to stop first. */
    String idle() {
        Map<String, Long> byReason = new LinkedHashMap<>();
        for (int i = statement.waiting().size() - 1; i >= 0; i--) {
            Waiting some = statement.waiting().get(i);
            if (some.reason() != Waiting.Reason.PAST_END) {
                byReason.merge(LaneWords.why(some), some.lanes(), (a, b) -> a | b);
            }
        }
        if (byReason.isEmpty()) {
            return "";
        }
        List<String> reasons = List.copyOf(byReason.keySet());
        long inner = byReason.values().iterator().next();
        long others = byReason.values().stream().reduce(0L, (a, b) -> a | b) & ~inner;
        String rest = others == 0
                ? ""
                : ", and so %s %s (%s)"
                        .formatted(
                                LaneWords.agreeing(others, "is", "are"),
                                LaneWords.some(others),
                                reasons.size() == 2 ? reasons.get(1) : "for other reasons");
        return "%s (%s)%s."
                .formatted(Phrases.capitalised(LaneWords.doing(inner, "is idle", "are idle")), reasons.get(0), rest);
    }

    /** What a statement that only moves lanes does to them. */
    String meaning() {
        String they = LaneWords.agreeing(active, "It", "They");
        String s = LaneWords.agreeing(active, "s", "");
        return switch (statement.kind()) {
            case BREAK -> "%s leave%s by “break”.".formatted(they, s);
            case CONTINUE -> "%s skip%s the rest of this round.".formatted(they, s);
            case RETURN ->
                statement.function().equals(launch.kernel())
                        ? "%s return%s from the kernel, and will run nothing more.".formatted(they, s)
                        : "";
            case SWITCH -> "Each goes to its case, and the warp runs the cases one after another.";
            case DECLARATION, EXPRESSION, IF, LOOP, CASE -> "";
        };
    }

    String branch(WarpEvent.Branch branch) {
        boolean loop = statement.kind() == StatementKind.LOOP;
        long taken = branch.taken();
        long notTaken = branch.notTaken();
        if (branch.diverges()) {
            String test = "Divergence: the test on line %s is true for %s and false for %s%s."
                    .formatted(
                            statement.line(),
                            LaneWords.some(taken),
                            LaneWords.some(notTaken),
                            evidence(taken, notTaken));
            return test
                    + (loop
                            ? " The warp stays in the loop until its last lane is done, and those that have left wait."
                            : " A warp runs one line at a time, so it takes the true side first while the others wait.");
        }
        boolean several = Long.bitCount(active) > 1;
        String test = "The test on line %s is %s for %s"
                .formatted(statement.line(), taken != 0, isWholeWarp() ? "every lane" : LaneWords.some(active));
        return test
                + (loop
                        ? taken != 0 ? ", so the warp runs the loop's body." : ", so the loop ends."
                        : ", so the warp %s the true side%s."
                                .formatted(taken != 0 ? "takes" : "skips", several ? " with no divergence" : ""));
    }

    /** A variable of the line in which a lane of each side differs, in the two lanes where the sides meet. */
    private String evidence(long taken, long notTaken) {
        int later = Math.max(Long.numberOfTrailingZeros(taken), Long.numberOfTrailingZeros(notTaken));
        int earlier = Long.SIZE - 1 - Long.numberOfLeadingZeros((taken | notTaken) & ((1L << later) - 1));
        String line = launch.source()
                .text()
                .lines()
                .skip(statement.line() - 1L)
                .findFirst()
                .orElse("");
        return NAME.matcher(line)
                .results()
                .flatMap(name -> warp.variables().stream()
                        .filter(variable -> variable.name().equals(name.group())))
                .filter(variable -> variable.sameIn(1L << earlier | 1L << later).isEmpty())
                .findFirst()
                .map(variable -> " (%s is %s in lane %s, and %s in lane %s)"
                        .formatted(
                                variable.name(),
                                variable.values().get(earlier),
                                earlier,
                                variable.values().get(later),
                                later))
                .orElse("");
    }

    private boolean isWholeWarp() {
        return Long.bitCount(active) == launch.range().warp() && launch.range().warp() > 1;
    }

    private String item(int lane) {
        return launch.range().nameOf(launch.group().item(statement.warp(), lane));
    }
}
