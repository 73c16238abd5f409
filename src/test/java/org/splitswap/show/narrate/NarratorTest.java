package org.splitswap.show.narrate;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;

class NarratorTest {
    @Test
    void threeHundredKAfterStallingsDIsRoundingNotScattering() {
        Run run = Runs.modelled(
                "{pool: {size: 1M}, steps: [alloc A 100K, alloc B 240K, alloc C 64K, alloc D 256K, alloc E 300K, free E]}");

        assertThat(Runs.sentence(run, EventType.OUT_OF_MEMORY))
                .contains("320K is free, enough for E's 300K, but rounding makes it a 512K block")
                .doesNotContain("scatter");
        assertThat(Runs.sentence(run, EventType.NOTHING_TO_FREE)).contains("E never got a block");
    }

    @Test
    void aRefusedMergeNamesTheBuddyAndTheNeighbour() {
        Run run = Runs.example("neighbours");
        assertThat(new Narrator(run).sentenceAt(run.cursorAtStep(6)))
                .isEqualTo(
                        "The free 256K block at 512K has its buddy at 512K XOR 256K = 768K. D is using that, so they cannot merge."
                                + " Its neighbour at 256K is free, but is not its buddy.");
    }

    @Test
    void aSwapSaysWhatTheOtherSetIsDoing() {
        assertThat(Runs.sentence(Runs.example("two-sets"), EventType.SWAP))
                .contains("set A becomes the front", "frame 1, in set B, is computing");
    }

    @ParameterizedTest
    @MethodSource("org.splitswap.run.scenario.yaml.Examples#names")
    void everyEventOfEveryExampleHasItsWords(String name) {
        Run run = Runs.example(name);
        Narrator narrator = new Narrator(run);
        for (int cursor = 0; cursor < run.trace().size(); cursor++) {
            assertThat(narrator.sentenceAt(cursor)).endsWith(".").doesNotContain("null", "[", "%s");
            assertThat(EventLabels.of(run.trace().get(cursor).event())).doesNotEndWith(" ");
            assertThat(narrator.heading(run.trace().stepAt(cursor))).isNotBlank();
        }
    }
}
