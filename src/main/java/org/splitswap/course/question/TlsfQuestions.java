package org.splitswap.course.question;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.splitswap.base.Phrases;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.tlsf.SizeClass;
import org.splitswap.runtime.memory.tlsf.TlsfEvent;
import org.splitswap.runtime.memory.tlsf.TlsfState;
import org.splitswap.show.narrate.Narrator;
import org.splitswap.show.narrate.pool.Notation;
import org.splitswap.show.narrate.pool.TlsfWords;

/** TLSF's questions. The wrong answers are the holes that other allocators would take. */
final class TlsfQuestions implements AllocatorQuestions {
    @Override
    public Question place(Facts.RunPosition position) {
        Block block = position.event(PoolEvent.Allocate.class).block();
        int asked = CommonQuestions.roundUpBefore(position);
        TlsfState pool = (TlsfState) position.run().trace().stateAt(asked).pool();
        Notation notation = Notation.of(pool.layout());
        Extent right = pool.holeFor(block.size()).orElseThrow();
        SizeClass found = SizeClass.of(right.size());
        SizeClass own = SizeClass.of(block.size());
        SortedMap<Extent, String> holes = new TreeMap<>(Comparator.comparingLong(Extent::offset));
        holes.put(right, new Narrator(position.run()).sentenceAt(asked + 1));
        Stream.of(
                        pool.passedOver(block.size()).stream(),
                        pool.lowestHole(block.size()).stream(),
                        pool.lists().list(found).first(2).stream(),
                        pool.lowestHole(pool.largestFree()).stream(),
                        pool.lists().list(own).first().stream(),
                        pool.lowestHole(1).stream())
                .flatMap(candidates -> candidates)
                .distinct()
                .filter(hole -> !hole.equals(right))
                .limit(3)
                .forEach(hole -> holes.put(hole, whyNot(hole, block.size(), found, pool)));
        Map<String, String> reasons = new LinkedHashMap<>();
        holes.forEach((hole, reason) -> reasons.put(Phrases.capitalised(notation.theHole(hole)), reason));
        Choice choice = new Choice(
                "%s needs %s. Which hole does TLSF take?".formatted(block.name(), notation.size(block.size())),
                new Question.Stops(asked, position.cursor()),
                reasons,
                Phrases.capitalised(notation.theHole(right)));
        return HoleChoice.ofHoles(
                choice,
                pool,
                hole -> choice.judge(
                        Phrases.capitalised(notation.theHole(hole)), () -> whyNot(hole, block.size(), found, pool)));
    }

    /** At a {@code free}. */
    @Override
    public Question merge(Facts.RunPosition position) {
        Block block = position.event(PoolEvent.Free.class).block();
        TlsfState pool = (TlsfState) position.pool();
        Notation notation = Notation.of(pool.layout());
        Optional<Extent> below = pool.holeBelow(block.extent());
        Optional<Extent> above = pool.holeAbove(block.extent());
        List<String> answers = List.of("With nothing", "With the hole below it", "With the hole above it", "With both");
        String reason =
                "TLSF merges at once with each free neighbour, whatever its size. Below it there is %s, and above it %s."
                        .formatted(
                                below.map(notation::theHole).orElse("none"),
                                above.map(notation::theHole).orElse("none"));
        Map<String, String> reasons = new LinkedHashMap<>();
        answers.forEach(answer -> reasons.put(answer, reason));
        int filed = position.run()
                .trace()
                .next(position.cursor(), TlsfEvent.Insert.class::isInstance)
                .orElseThrow();
        return new Choice(
                "%s will free %s. What does it merge with?".formatted(block.name(), notation.the(block.extent())),
                new Question.Stops(position.cursor() - 1, filed),
                reasons,
                answers.get((below.isPresent() ? 1 : 0) + (above.isPresent() ? 2 : 0)));
    }

    @Override
    public Optional<Question> at(Facts.RunPosition position) {
        return position.event() instanceof PoolEvent.Free
                ? Optional.of(merge(position))
                : AllocatorQuestions.super.at(position);
    }

    private static String whyNot(Extent hole, long blockSize, SizeClass found, TlsfState pool) {
        TlsfWords words = new TlsfWords(pool);
        SizeClass filed = SizeClass.of(hole.size());
        if (hole.size() < blockSize) {
            return "That hole is too small for %s."
                    .formatted(Notation.of(pool.layout()).size(blockSize));
        }
        if (filed.least() < blockSize) {
            return "It would fit, but not every hole of its class, %s, would. So the search starts above it, at class %s."
                    .formatted(words.name(filed), words.name(SizeClass.sureToHold(blockSize)));
        }
        return filed.equals(found)
                ? "It is in the right list, but TLSF takes the head of a list and never looks further."
                : "It fits, but it is in class %s, and the search stops at the first set bit, which is class %s."
                        .formatted(words.name(filed), words.name(found));
    }
}
