package org.splitswap.course.homework.problem;

import java.util.List;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Times;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.show.figure.paper.Handout;

/** Works out the parts of one kind of {@link Problem}. */
interface Sheet {
    List<Handout.Item> statement();

    List<Handout.Item> scratch();

    List<Ask> asks();

    List<Handout.Item> working();

    /** Refuses a scenario that would not fit on a few pages. */
    static void requireAtMost(int most, int count, String noun, Scenario scenario) {
        if (count > most) {
            throw refusal(
                    scenario, "%s are past the limit of %s for a worksheet".formatted(Counts.of(count, noun), most));
        }
    }

    static BadInputException refusal(Scenario scenario, String reason) {
        return BadInputException.at(scenario.source(), 0, reason);
    }

    /** A time that is given, with every digit. */
    static String given(long nanos) {
        return Times.exact(nanos, Times.unitFor(nanos));
    }
}
