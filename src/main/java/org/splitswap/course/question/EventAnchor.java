package org.splitswap.course.question;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.pipeline.DisplayEvent;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.runtime.pipeline.HostEvent;
import org.splitswap.runtime.sched.GraphEvent;
import org.splitswap.runtime.simt.trace.WarpEvent;
import org.splitswap.show.narrate.EventType;

/**
 * A place in a run, by its meaning: "the first out-of-memory", "after the free of B", "the third swap".
 *
 * @param needsOne for the first or the last of some events, which those are: a run has the place if it has any of them
 */
public record EventAnchor(String text, Optional<Events> needsOne, ToIntFunction<Run> finder) {
    /** The events of a type, or only those about something with a name. */
    public record Events(EventType type, Optional<String> name) {}

    public static final EventAnchor START = new EventAnchor("start", Optional.empty(), run -> Trace.START);
    public static final EventAnchor END =
            new EventAnchor("end", Optional.empty(), run -> run.trace().last());

    private static final String LINE_WITH = "line with ";
    private static final List<String> ORDINALS =
            List.of("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth");

    private static final Pattern ANCHOR = Pattern.compile(
            "(?:(?<side>before|after) )?(?:the )?(?:(?<which>last|%s|[1-9]\\d{0,5}(?:st|nd|rd|th)) )?(?<type>out of memory|wait for memory|.+?)(?: (?:of|for) (?<name>.+))?"
                    .formatted(String.join("|", ORDINALS)),
            Pattern.CASE_INSENSITIVE);

    public static EventAnchor parse(String typed) {
        String text = typed.replaceAll("[\\s\\h]+", " ").strip();
        if (text.matches("(?i)(the )?(start|end)")) {
            return text.toLowerCase(Locale.ROOT).endsWith("end") ? END : START;
        }
        Matcher parts = ANCHOR.matcher(text);
        if (!parts.matches() || text.matches("(?i)(step |event )?\\d+")) {
            throw new BadInputException("'" + text
                    + "' is not an anchor; name an event by its meaning, such as 'first split' or 'free of B'");
        }
        EventType type = Keywords.parse(parts.group("type").replace(' ', '-'), "event", EventType.class);
        String side = Objects.requireNonNullElse(parts.group("side"), "").toLowerCase(Locale.ROOT);
        String which = Objects.requireNonNullElse(parts.group("which"), "first").toLowerCase(Locale.ROOT);
        Optional<String> name = Optional.ofNullable(parts.group("name"));
        boolean needsOne = which.equals("first") || which.equals("last");
        return new EventAnchor(text, needsOne ? Optional.of(new Events(type, name)) : Optional.empty(), run -> {
            int event = pick(matches(run, type, name), which, text);
            return side.isEmpty()
                    ? event
                    : run.trace().endOfStep(run.trace().stepAt(event) - (side.equals("before") ? 1 : 0));
        });
    }

    public int cursorIn(Run run) {
        return finder.applyAsInt(run);
    }

    private static int pick(List<Integer> matches, String which, String text) {
        int number = which.equals("last")
                ? matches.size()
                : ORDINALS.contains(which)
                        ? ORDINALS.indexOf(which) + 1
                        : Integer.parseInt(which.replaceAll("\\D", ""));
        if (number < 1 || number > matches.size()) {
            throw new BadInputException(
                    "there is no '%s' in this run: it has %s".formatted(text, Counts.of(matches.size(), "such event")));
        }
        return matches.get(number - 1);
    }

    /** A split, a buddy test or a merge belongs to the block whose request or free set it off. */
    private static List<Integer> matches(Run run, EventType type, Optional<String> name) {
        List<Integer> found = new ArrayList<>();
        Set<String> wanted = name.map(one -> spellings(one, run)).orElse(Set.of());
        String owner = "";
        for (int index = 0; index < run.trace().size(); index++) {
            Event event = run.trace().get(index).event();
            owner = event instanceof PoolEvent change ? change.owner().orElse(owner) : owner;
            if (type.matches(event)
                    && (name.isEmpty()
                            || (event instanceof WarpEvent change ? warpNames(run, change, index) : names(event, owner))
                                    .stream().anyMatch(wanted::contains))) {
                found.add(index);
            }
        }
        return found;
    }

    /** A kernel's line may be named by some of its text, which outlasts the edits that change its number. */
    private static Set<String> spellings(String name, Run run) {
        if (!name.startsWith(LINE_WITH) || run.launch().isEmpty()) {
            return Set.of(name);
        }
        List<String> lines = run.launch().orElseThrow().source().text().lines().toList();
        return IntStream.range(0, lines.size())
                .filter(index -> lines.get(index).replaceAll("\\h+", " ").contains(name.substring(LINE_WITH.length())))
                .mapToObj(index -> "line " + (index + 1))
                .collect(Collectors.toSet());
    }

    /** An event of a launch goes by its warp and its line, and by the memory or the kind of problem that it is about. */
    private static List<String> warpNames(Run run, WarpEvent event, int index) {
        List<String> names = new ArrayList<>(List.of(
                "warp " + event.warp(), "line " + run.trace().get(index).line().orElseThrow()));
        if (event instanceof WarpEvent.Access access) {
            names.add(run.trace()
                    .stateAt(Trace.START)
                    .group()
                    .orElseThrow()
                    .regions()
                    .get(access.region())
                    .name());
        } else if (event instanceof WarpEvent.Found found) {
            names.add(Keywords.of(found.problem().kind()));
        }
        return names;
    }

    /** What an event is about, the most particular name first. */
    static List<String> names(Event event, String blockOwner) {
        if (event instanceof TaskEvent work) {
            return work.subject() instanceof FrameStage stage
                    ? List.of(stage.name(), "frame " + stage.frame(), work.lane())
                    : List.of(work.subject().name(), work.lane());
        }
        if (event instanceof Hazard hazard) {
            return List.of(hazard.buffer(), "frame " + hazard.frame(), Keywords.of(hazard.kind()));
        }
        if (event instanceof DisplayEvent display) {
            return List.of("frame " + display.frame());
        }
        if (event instanceof HostEvent) {
            Optional<Subject> on = event instanceof HostEvent.Blocks blocks
                    ? blocks.on()
                    : event instanceof HostEvent.Resumes resumes ? resumes.by() : Optional.empty();
            return Stream.concat(on.map(Subject::name).stream(), Stream.of("the host"))
                    .toList();
        }
        return List.of(
                event instanceof FrameEvent frame
                        ? "frame " + frame.frame()
                        : event instanceof GraphEvent change ? change.task().name() : blockOwner);
    }
}
