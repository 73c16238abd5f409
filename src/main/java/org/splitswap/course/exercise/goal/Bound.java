package org.splitswap.course.exercise.goal;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Keywords;
import org.splitswap.base.trace.Trace;
import org.splitswap.course.question.EventAnchor;
import org.splitswap.course.question.Facts;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.memory.PoolEvent;

/** A goal such as {@code period at most 5ms} or {@code free at last out-of-memory at least 512K "Half of the pool is free"}. */
final class Bound implements Goal {
    private static final Pattern FORM = Pattern.compile("(?i)(?<fact>.+?)(?: at (?!most |least )(?<anchor>.+?))??"
            + "(?::? (?:is )?(?<relation>at most|at least|exactly) |:? ?(?<sign><=|>=|≤|≥|==?) ?| is )(?<amount>[^\"“]+?)"
            + "(?:(?<hidden>,? hidden)? [\"“](?<words>.+)[\"”])?");

    /** The mean over a few frames moves a little with the frame at which it starts, so this much off counts as equal. */
    private static final double MEAN_TOLERANCE = 0.01;

    private final String source;
    private final int line;
    private final String fact;
    private final Optional<EventAnchor> anchor;
    private final Relation relation;
    private final Amount amount;
    private final Optional<String> ownWords;

    /** Whether the amount is what the student has to work out, so that a failure must not tell it. */
    private final boolean hidden;

    private Bound(Matcher parts, String source, int line) {
        this.source = source;
        this.line = line;
        fact = Keywords.match(
                factOf(parts),
                "fact",
                Stream.concat(Stream.of(Resource.values()).map(Keywords::of), Facts.names().stream())
                        .toList());
        anchor = Optional.ofNullable(parts.group("anchor")).map(EventAnchor::parse);
        relation = relationOf(parts);
        amount = Amount.parse(parts.group("amount"));
        ownWords = Optional.ofNullable(parts.group("words"));
        hidden = parts.group("hidden") != null;
    }

    static Goal parse(String text, Scenario given, String source, int line) {
        Matcher parts = FORM.matcher(text);
        boolean ofKernel = given.launch().isPresent();
        if (!parts.matches()) {
            throw new BadInputException(
                    "'%s' is not a goal; write 'right output', '%s', or a fact and 'at most', 'at least' or 'exactly', as in '%s'"
                            .formatted(
                                    text,
                                    ofKernel ? "no problem" : "no hazard",
                                    ofKernel ? "sectors at most 8 a warp" : "period at most 5ms"));
        }
        if (ofKernel) {
            if (parts.group("anchor") != null) {
                throw new BadInputException("a kernel's facts are counted over the whole launch, so leave out 'at "
                        + parts.group("anchor") + "'");
            }
            return new CostBound(
                    Keywords.parse(factOf(parts), "fact", Cost.class),
                    relationOf(parts),
                    Amount.parse(parts.group("amount")),
                    Optional.ofNullable(parts.group("words")),
                    parts.group("hidden") != null);
        }
        Bound bound = new Bound(parts, source, line);
        boolean ofResource = Resource.named(bound.fact).isPresent();
        if (bound.amount.growsWithLaunch()) {
            throw new BadInputException("'" + text + "' is a goal for a kernel, and these cases have no launch");
        }
        if ((ofResource || bound.amount.each() > 0) && given.pipeline().isEmpty()) {
            throw new BadInputException("'" + text + "' is a goal for a host loop, and these cases have no pipeline");
        }
        if (ofResource
                && (bound.anchor.isPresent() || bound.amount.each() > 0 || bound.amount.unit() != Facts.Unit.COUNT)) {
            throw new BadInputException("%s are counted over the whole run; write a plain number, as in '%s at most 2'"
                    .formatted(bound.fact, bound.fact));
        }
        return bound;
    }

    private static String factOf(Matcher parts) {
        return parts.group("fact").replaceFirst("(?i)^the ", "").replace(' ', '-');
    }

    private static Relation relationOf(Matcher parts) {
        return Relation.of(Objects.requireNonNullElse(
                parts.group("relation"), Objects.requireNonNullElse(parts.group("sign"), "=")));
    }

    @Override
    public String words() {
        return ownWords.orElseGet(() -> Resource.named(fact)
                .map(resource -> "It uses " + relation.words() + " " + resource.amount(Math.round(amount.fixed())))
                .orElseGet(() -> "The %s%s is %s %s"
                        .formatted(
                                noun(),
                                anchor.map(at -> " at " + at.text()).orElse(""),
                                relation.words(),
                                amount.words())));
    }

    @Override
    public Optional<Shortfall> judge(Attempt attempt) {
        Run run = attempt.run();
        double limit = amount.in(attempt);
        String wanted = relation.wanted(amount.format(limit), hidden);
        Optional<Resource.Tally> tally = Resource.named(fact).map(resource -> resource.in(run));
        if (tally.isPresent()) {
            List<Integer> uses = tally.get().rises();
            return relation.holds(uses.size(), limit, 0)
                    ? Optional.empty()
                    : Optional.of(Shortfall.at(
                            tally.get().words(),
                            wanted,
                            run,
                            uses.size() > limit
                                    ? uses.get((int) limit)
                                    : run.trace().last()));
        }
        // Another answer's run may well have the event or the fact, so lacking one is no fault of the exercise.
        int cursor;
        try {
            cursor = anchor.map(at -> at.cursorIn(run)).orElse(run.trace().last());
        } catch (BadInputException e) {
            MissingEvent missing = MissingEvent.of(anchor.orElseThrow());
            return Optional.of(lacking(
                    missing.seen(),
                    missing.wanted() + (hidden ? "" : ", and then the " + noun() + " is " + wanted),
                    run));
        }
        Facts.Quantity seen;
        try {
            seen = Facts.of(fact, new Facts.RunPosition(run, cursor));
        } catch (BadInputException e) {
            return Optional.of(lacking("no " + noun(), wanted, run));
        }
        requireUnitOf(seen);
        if (relation.holds(seen.value(), limit, Evidence.isMean(fact) ? MEAN_TOLERANCE : 1e-12)) {
            return Optional.empty();
        }
        OptionalInt event = anchor.isPresent()
                ? OptionalInt.of(cursor)
                : seen.value() > limit ? Evidence.ofExcess(fact, limit, run) : OptionalInt.empty();
        return Optional.of((event.isPresent()
                        ? Shortfall.narrated(seen.words(), wanted, run, event.getAsInt())
                        : Shortfall.at(seen.words(), wanted, run, cursor))
                .onLines(List.of()));
    }

    /** A request that was refused is the likeliest reason. */
    private static Shortfall lacking(String seen, String wanted, Run run) {
        OptionalInt refusal = run.trace().next(Trace.START, PoolEvent.OutOfMemory.class::isInstance);
        return refusal.isPresent()
                ? Shortfall.narrated(seen, wanted, run, refusal.getAsInt())
                : Shortfall.at(seen, wanted, run, run.trace().last()).onLines(List.of());
    }

    private String noun() {
        return Evidence.counted(fact)
                .map(type -> "number of '" + type.word() + "' events")
                .orElseGet(() -> Facts.noun(fact));
    }

    private void requireUnitOf(Facts.Quantity seen) {
        // An address is written as text, and has a number of bytes behind it.
        Facts.Unit unit =
                seen.unit() == Facts.Unit.TEXT && !Double.isNaN(seen.value()) ? Facts.Unit.BYTES : seen.unit();
        if (!amount.suits(unit)) {
            throw BadInputException.at(
                    source,
                    line,
                    "'" + fact + "' is "
                            + switch (unit) {
                                case NANOS -> "a time; write its bound like 5ms";
                                case BYTES -> "a size; write its bound like 128K";
                                case SHARE -> "a share; write its bound like 50%";
                                case COUNT -> "a count; write its bound like 2";
                                case TEXT -> "not a number, so it cannot have a bound";
                            });
        }
    }
}
