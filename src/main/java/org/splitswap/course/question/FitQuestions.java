package org.splitswap.course.question;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.fit.FitEvent;
import org.splitswap.runtime.memory.fit.FitState;
import org.splitswap.runtime.memory.fit.HoleList;
import org.splitswap.show.narrate.Narrator;
import org.splitswap.show.narrate.pool.CommonSentences;
import org.splitswap.show.narrate.pool.Notation;
import org.splitswap.show.narrate.pool.SearchSentences;

/** The questions of the fits: which hole, and what merges. */
final class FitQuestions implements AllocatorQuestions {
    /** As many as the textbook's exercise has. */
    private static final int MOST_HOLES = 5;

    private static final String NONE = "None";

    @Override
    public Question place(Facts.RunPosition position) {
        position.event(PoolEvent.Allocate.class);
        return whichHole(position);
    }

    @Override
    public Question merge(Facts.RunPosition position) {
        FitEvent.NeighbourTest test = position.event(FitEvent.NeighbourTest.class);
        List<String> answers = List.of("With nothing", "With the hole below", "With the hole above", "With both");
        String reason = new Narrator(position.run()).sentenceAt(position.cursor());
        Map<String, String> reasons = new LinkedHashMap<>();
        answers.forEach(answer -> reasons.put(answer, reason));
        return new Choice(
                "What does %s merge with?"
                        .formatted(Notation.of(position.run().layout()).theHole(test.extent())),
                new Question.Stops(position.cursor() - 1, position.cursor() + (test.merges() ? 1 : 0)),
                reasons,
                answers.get((test.below() == FitEvent.Neighbour.FREE ? 1 : 0)
                        + (test.above() == FitEvent.Neighbour.FREE ? 2 : 0)));
    }

    /** A request that will fail is asked about like any other, so that the question does not give the answer away. */
    @Override
    public Optional<Question> at(Facts.RunPosition position) {
        if (position.event() instanceof FitEvent.NeighbourTest) {
            return Optional.of(merge(position));
        }
        boolean settles =
                position.event() instanceof PoolEvent.Allocate || position.event() instanceof PoolEvent.OutOfMemory;
        return settles ? Optional.of(whichHole(position)) : Optional.empty();
    }

    private static Question whichHole(Facts.RunPosition position) {
        int asked = CommonQuestions.roundUpBefore(position);
        PoolEvent.RoundUp request = position.request();
        FitState pool = (FitState) position.run().trace().stateAt(asked).pool();
        FitEvent.HoleSearch search = new Facts.RunPosition(
                        position.run(),
                        position.run()
                                .trace()
                                .next(asked, FitEvent.HoleSearch.class::isInstance)
                                .orElseThrow())
                .event(FitEvent.HoleSearch.class);
        SearchSentences sentences = new SearchSentences(pool, search);
        HoleList list = pool.freeList();
        Notation notation = Notation.of(pool.layout());
        Function<Extent, String> words = hole -> notation.size(hole.size()) + " at " + notation.address(hole.offset());
        // The chosen hole is among those offered, at a place that depends only on the request.
        int chosen = search.chosen().map(hole -> list.indexAt(hole.offset())).orElse(search.start());
        int first = Math.max(0, Math.min(list.size() - MOST_HOLES, chosen - asked % MOST_HOLES));
        Map<String, String> reasons = new LinkedHashMap<>();
        for (int index = first; index < Math.min(list.size(), first + MOST_HOLES); index++) {
            reasons.put(words.apply(list.get(index)), sentences.about(index));
        }
        reasons.put(NONE, sentences.text());
        Choice choice = new Choice(
                "%s needs %s. Which hole does %s give it?"
                        .formatted(
                                request.name(),
                                notation.size(request.blockSize()),
                                CommonSentences.name(pool.layout().allocator())),
                new Question.Stops(asked, position.cursor()),
                reasons,
                search.chosen().map(words).orElse(NONE));
        return HoleChoice.ofHoles(
                choice,
                pool,
                hole -> choice.judge(words.apply(hole), () -> sentences.about(list.indexAt(hole.offset()))));
    }
}
