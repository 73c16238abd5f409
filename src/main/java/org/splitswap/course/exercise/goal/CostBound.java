package org.splitswap.course.exercise.goal;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.trace.Entry;
import org.splitswap.course.question.Facts;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.simt.trace.GroupState;

/** A goal for a kernel, such as {@code sectors at most 8 a warp} or {@code bank ways at most 1}. */
record CostBound(Cost cost, Relation relation, Amount amount, Optional<String> ownWords, boolean hidden)
        implements Goal {
    CostBound {
        String fact = "'" + Keywords.of(cost).replace('-', ' ') + "'";
        boolean share = cost == Cost.ACTIVE_SHARE;
        if (!amount.suits(share ? Facts.Unit.SHARE : Facts.Unit.COUNT)) {
            throw new BadInputException(
                    fact + (share ? " is a share; write its bound like 50%" : " is a count; write its bound like 2"));
        }
        if (amount.each() > 0 && !cost.isSum()) {
            throw new BadInputException(fact + " does not grow with the launch; write a plain bound");
        }
        if (amount.each() > 0 && !amount.growsWithLaunch()) {
            throw new BadInputException("a launch has no frames; write 'a work-group', 'a warp' or 'a work-item'");
        }
    }

    @Override
    public String words() {
        return ownWords.orElseGet(() -> "The %s is %s %s".formatted(cost.noun(), relation.words(), amount.words()));
    }

    @Override
    public Optional<Shortfall> judge(Attempt attempt) {
        CostMeter meter = new CostMeter(cost, attempt.launch().range());
        attempt.watch(attempt.launch(), meter);
        double limit = amount.in(attempt);
        if (relation.holds(meter.value(), limit, 1e-12)) {
            return Optional.empty();
        }
        String over =
                amount.each() == 0 ? "" : " in " + Counts.of(amount.per().countIn(attempt), Keywords.of(amount.per()));
        String seen = cost.format(meter.value()) + over;
        String wanted = relation.wanted(amount.format(limit), hidden);
        boolean tooCostly = (meter.value() > limit) != (cost == Cost.ACTIVE_SHARE);
        if (!tooCostly || meter.worst().isEmpty()) {
            return Optional.of(Shortfall.at(
                            seen, wanted, attempt.run(), attempt.run().trace().last())
                    .onLines(List.of()));
        }
        CostMeter.Spot spot = meter.worst().orElseThrow();
        Run run = attempt.following(spot.group());
        return Optional.of(Shortfall.narrated(seen, wanted, run, clearest(run, spot.line()))
                .onLines(List.of(spot.line())));
    }

    /** The first event of a line that shows the cost best. */
    private int clearest(Run run, int line) {
        GroupState group = run.end().group().orElseThrow();
        int best = run.trace().last();
        int most = 0;
        for (int index = 0; index < run.trace().size(); index++) {
            Entry entry = run.trace().get(index);
            int weight = entry.line().equals(OptionalInt.of(line)) ? cost.weightOf(entry.event(), group) : 0;
            if (weight > most) {
                most = weight;
                best = index;
            }
        }
        return best;
    }
}
