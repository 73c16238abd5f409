package org.splitswap.show.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.Run;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.narrate.Narrator;

class WalkTest {
    private final Run run = Runs.modelled("{pool: {size: 64K}, steps: [alloc x 8K, free x, alloc y 16K]}");

    @Test
    void aWalkByStepsSumsEachUpAndAWalkByEventsGivesEachSentence() {
        Narrator narrator = new Narrator(run);
        Viewpoint start = new Viewpoint(run, Trace.START, Target.none(), Palette.LIGHT);
        assertThat(new Walk(false, 1, 3).stops(start.withByEvent(true)))
                .map(Viewpoint::caption)
                .containsExactlyElementsOf(IntStream.rangeClosed(1, 3)
                        .mapToObj(narrator::stepSummary)
                        .toList());
        assertThat(new Walk(true, 1, run.trace().size()).stops(start))
                .map(Viewpoint::caption)
                .containsExactlyElementsOf(IntStream.range(0, run.trace().size())
                        .mapToObj(narrator::sentenceAt)
                        .toList());
    }

    @Test
    void aHiddenFutureLeavesOutTheStepThatIsUnderWay() {
        Viewpoint midStep = new Viewpoint(run, run.cursorAtStep(2) + 1, Target.none(), Palette.LIGHT, true, Marks.NONE);
        assertThat(Walk.whole(midStep)).isEqualTo(new Walk(false, 1, 2));
    }
}
