package org.splitswap.course.question;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolView;

/**
 * A choice of where a block goes, which can also be answered by clicking there.
 *
 * @param clicked the verdict on any place that is an answer, be it among the choices or not
 */
record HoleChoice(Choice choice, Function<Extent, Optional<Verdict>> clicked) implements Question {
    /** Any one hole of a pool is an answer. */
    static HoleChoice ofHoles(Choice choice, PoolView pool, Function<Extent, Verdict> verdict) {
        return new HoleChoice(
                choice, place -> isHole(place, pool) ? Optional.of(verdict.apply(place)) : Optional.empty());
    }

    static boolean isHole(Extent place, PoolView pool) {
        return pool.patches(new Extent(place.offset(), 1), 1).stream()
                .anyMatch(patch -> patch.isOneHole() && patch.extent().equals(place));
    }

    @Override
    public String prompt() {
        return choice.prompt();
    }

    @Override
    public Stops stops() {
        return choice.stops();
    }

    @Override
    public List<String> choices() {
        return choice.choices();
    }

    @Override
    public String rightAnswer() {
        return choice.rightAnswer();
    }

    @Override
    public Verdict judge(String answer) {
        return choice.judge(answer);
    }

    @Override
    public boolean takesClicks() {
        return true;
    }

    @Override
    public Optional<Verdict> judgeClick(Extent place) {
        return clicked.apply(place);
    }
}
