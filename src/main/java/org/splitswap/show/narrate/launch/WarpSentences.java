package org.splitswap.show.narrate.launch;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.Phrases;
import org.splitswap.run.result.LaunchRun;
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.lang.debug.LaneSets;
import org.splitswap.runtime.lang.debug.LaneVariable;
import org.splitswap.runtime.simt.trace.GroupState;
import org.splitswap.runtime.simt.trace.WarpEvent;
import org.splitswap.runtime.simt.trace.WarpState;
import org.splitswap.runtime.simt.trace.WorkGroup;

/** What happens at an event of a launch and why, and the same for a whole step. It is given the state just after. */
public record WarpSentences(LaunchRun launch, GroupState after) {
    /** What is about to run. */
    public String opening() {
        KernelLaunch.Range range = launch.range();
        WorkGroup group = launch.group();
        String which = range.groups() == 1 ? "It has" : "This is work-group %s, with".formatted(group.index());
        return "The kernel %s runs as %s. %s %s of %s. The lanes of a warp run each line together, one work-item in each."
                .formatted(
                        launch.kernel(),
                        LaunchSummary.sizes(range),
                        which,
                        Counts.of(group.warps(), "warp"),
                        Counts.of(range.warp(), "lane"));
    }

    /** A few words for a step, from its first event. */
    public static String heading(WarpEvent first) {
        return first instanceof WarpEvent.Statement statement
                ? "warp %s, line %s".formatted(first.warp(), statement.line())
                : "warp %s goes on unrecorded".formatted(first.warp());
    }

    /** An event in a few words, for a table. */
    public static String label(WarpEvent event) {
        if (event instanceof WarpEvent.Access access) {
            return Keywords.of(access.kind()) + " by "
                    + Counts.of(access.touches().size(), "lane");
        }
        if (event instanceof WarpEvent.Assign assign) {
            return "set "
                    + Phrases.some(
                            assign.variables().stream().map(LaneVariable::name).toList());
        }
        if (event instanceof WarpEvent.Branch branch) {
            return branch.diverges() ? "divergence" : "test: all " + (branch.taken() != 0);
        }
        if (event instanceof WarpEvent.Found found) {
            return ProblemText.label(found.problem().kind());
        }
        if (event instanceof WarpEvent.LostUpdate) {
            return "lost update";
        }
        if (event instanceof WarpEvent.Release) {
            return "barrier opens";
        }
        return event.opensStep()
                ? heading(event)
                : "warp %s %s".formatted(event.warp(), event instanceof WarpEvent.Arrive ? "at barrier" : "done");
    }

    public String of(WarpEvent event) {
        WarpState warp = after.warp(event.warp());
        if (event instanceof WarpEvent.Statement) {
            return new FlowSentences(launch, warp).start();
        }
        if (event instanceof WarpEvent.Access access) {
            return new AccessSentences(access, after).text();
        }
        if (event instanceof WarpEvent.Assign assign) {
            return assigned(assign, warp.statement().orElseThrow().active());
        }
        if (event instanceof WarpEvent.Branch branch) {
            return new FlowSentences(launch, warp).branch(branch);
        }
        if (event instanceof WarpEvent.LostUpdate loss) {
            return lost(loss);
        }
        if (event instanceof WarpEvent.Found found) {
            return ProblemText.of(found.problem(), launch.range());
        }
        if (event instanceof WarpEvent.Arrive) {
            return arrived(event.warp());
        }
        if (event instanceof WarpEvent.Release) {
            return released();
        }
        return event instanceof WarpEvent.Finish
                ? finished(event.warp())
                : "Warp %s runs more statements than a trace holds, so the rest of them are not shown."
                        .formatted(event.warp());
    }

    /** The most telling of a step's events, in a few sentences. */
    public String caption(List<WarpEvent> events) {
        WarpEvent first = events.get(0);
        List<String> parts = new ArrayList<>();
        Optional<ProblemText> problem = all(events, WarpEvent.Found.class)
                .reduce((a, b) -> b)
                .map(found -> new ProblemText(found.problem(), launch.range()));
        Optional<WarpEvent.LostUpdate> loss =
                all(events, WarpEvent.LostUpdate.class).findFirst();
        if (loss.isPresent()) {
            parts.add(lost(loss.get()));
            parts.add("An atomic, such as atomic_add, lets no lane come between another's read and its write.");
        } else if (problem.isPresent()) {
            parts.addAll(List.of(problem.get().brief(), problem.get().cure()));
        } else if (first instanceof WarpEvent.Statement) {
            FlowSentences flow = new FlowSentences(launch, after.warp(first.warp()));
            String work = work(events);
            parts.addAll(List.of(flow.turn(), flow.change()));
            parts.addAll(work.isEmpty() ? List.of(flow.running(), flow.meaning(), flow.idle()) : List.of(work));
            all(events, WarpEvent.Finish.class)
                    .reduce((a, b) -> b)
                    .map(this::of)
                    .ifPresent(parts::add);
        } else {
            parts.add(of(first));
        }
        return parts.stream().filter(part -> !part.isEmpty()).collect(Collectors.joining(" "));
    }

    /** A barrier, a split, the costliest access, or else the new values. */
    private String work(List<WarpEvent> events) {
        Optional<WarpEvent> barrier = events.stream()
                .filter(event -> event instanceof WarpEvent.Arrive || event instanceof WarpEvent.Release)
                .reduce((a, b) -> b);
        if (barrier.isPresent()) {
            return of(barrier.get());
        }
        Optional<WarpEvent.Branch> branch = all(events, WarpEvent.Branch.class).findFirst();
        if (branch.isPresent() && branch.get().diverges()) {
            return of(branch.get());
        }
        List<AccessSentences> accesses = all(events, WarpEvent.Access.class)
                .map(access -> new AccessSentences(access, after))
                .toList();
        String values = accesses.stream()
                .reduce((a, b) -> a.excess() > b.excess() ? a : b)
                .map(branch.isPresent() ? AccessSentences::what : AccessSentences::text)
                .or(() ->
                        all(events, WarpEvent.Assign.class).reduce((a, b) -> b).map(this::of))
                .orElse("");
        return (values + branch.map(test -> " " + of(test)).orElse("")).strip();
    }

    private static String assigned(WarpEvent.Assign assign, long lanes) {
        List<String> changes = assign.variables().stream()
                .limit(Phrases.MOST_NAMED)
                .map(variable -> variable.sameIn(lanes)
                        .map(value -> variable.name()
                                + (value.matches("[?, (){}…]+") ? " has no value yet" : " is now " + value))
                        .orElseGet(() -> variable.name() + " is now "
                                + LaneWords.values(LaneSets.stream(lanes)
                                        .mapToObj(variable.values()::get)
                                        .toList())))
                .toList();
        return "In %s, %s.".formatted(LaneWords.some(lanes), String.join("; ", changes));
    }

    private String lost(WarpEvent.LostUpdate loss) {
        WarpEvent.Update lost = loss.lost();
        WarpEvent.Update kept = loss.kept();
        String cell = AccessSentences.nameOf(after.regions().get(loss.region()), loss.offset());
        String reads = lost.read().equals(kept.read())
                ? "lanes %s and %s both read %s from %s".formatted(lost.lane(), kept.lane(), lost.read(), cell)
                : "lane %s read %s from %s, and lane %s read %s"
                        .formatted(lost.lane(), lost.read(), cell, kept.lane(), kept.read());
        return "Lost update: %s. Lane %s wrote %s, and lane %s then wrote %s over it%s."
                .formatted(
                        reads,
                        lost.lane(),
                        lost.wrote(),
                        kept.lane(),
                        kept.wrote(),
                        loss.count() > 1
                                ? "; this write loses %s in all".formatted(Counts.of(loss.count(), "update"))
                                : "");
    }

    private String arrived(int index) {
        WarpState warp = after.warp(index);
        long lanes = warp.statement().orElseThrow().active();
        if (lanes != launch.group().lanesOf(index)) {
            return "Only %s to the barrier on line %s, which waits for every work-item of the group."
                    .formatted(LaneWords.doing(lanes, "comes", "come"), warp.line());
        }
        int warps = launch.group().warps();
        long arrived = count(WarpState.Status.AT_BARRIER);
        if (arrived == warps) {
            return (warps == 1 ? "The warp comes" : "Warp " + index + " is the last to come")
                    + " to the barrier on line " + warp.line() + ".";
        }
        return "Warp %s waits at the barrier on line %s, where %s of the %s warps %s arrived. None may pass before all have."
                .formatted(index, warp.line(), arrived, warps, arrived == 1 ? "has" : "have");
    }

    private String released() {
        int warps = launch.group().warps();
        return "%s, so the barrier opens: every work-item of the group has now done all that comes before it."
                .formatted(
                        warps == 1
                                ? "The group's only warp has arrived"
                                : warps == 2
                                        ? "Both warps have arrived"
                                        : "All %s warps have arrived".formatted(warps));
    }

    private String finished(int index) {
        if (count(WarpState.Status.FINISHED) < launch.group().warps()) {
            return "Warp %s has finished.".formatted(index);
        }
        return launch.result().problems().stream()
                .filter(problem ->
                        launch.groupShowing(problem) != launch.group().index()
                                && after.problems().isEmpty())
                .findFirst()
                .map(problem ->
                        "Work-group %s has finished with no problem, but work-group %s has one (%s, line %s): step through that group to see it."
                                .formatted(
                                        launch.group().index(),
                                        launch.groupShowing(problem),
                                        ProblemText.label(problem.kind()),
                                        problem.line()))
                .orElse("The work-group has finished.");
    }

    private long count(WarpState.Status status) {
        return after.warps().stream().filter(warp -> warp.status() == status).count();
    }

    private static <E extends WarpEvent> Stream<E> all(List<WarpEvent> events, Class<E> type) {
        return events.stream().filter(type::isInstance).map(type::cast);
    }
}
