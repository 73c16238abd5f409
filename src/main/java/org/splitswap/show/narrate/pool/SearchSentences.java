package org.splitswap.show.narrate.pool;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.splitswap.base.Counts;
import org.splitswap.base.Phrases;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.fit.FitEvent;
import org.splitswap.runtime.memory.fit.FitState;
import org.splitswap.runtime.memory.fit.HoleList;

/** What a fit's search saw, and why it chose as it did. The pool is the one that it searched. */
public record SearchSentences(FitState pool, FitEvent.HoleSearch search) {
    /** More holes than this are counted, and not named. */
    private static final int MOST_NAMED = 5;

    /** Best and worst fit see the whole list. In a longer one than this, the holes are not sorted into kinds. */
    private static final int MOST_SORTED = 200;

    /** The whole search. */
    public String text() {
        String fit = Phrases.capitalised(CommonSentences.name(pool.layout().allocator()));
        HoleList list = pool.freeList();
        if (list.size() == 0) {
            return fit + " has no hole to look at: the free list is empty.";
        }
        if (search.chosen().isEmpty()) {
            return list.size() == 1
                    ? "%s finds only %s, which is too small for %s."
                            .formatted(fit, notation().theHole(list.get(0)), needs())
                    : "%s looks at %s, and each is too small for %s: %s."
                            .formatted(fit, all(), needs(), sizes(seen(MOST_NAMED), list.size()));
        }
        String hole = notation().theHole(search.chosen().get());
        if (list.size() == 1) {
            return "%s finds just one hole, %s, and it is large enough.".formatted(fit, hole);
        }
        return pool.searchesAll()
                ? "%s looks at %s.%s".formatted(fit, all(), comparison(hole))
                : "%s starts at %s%s".formatted(fit, start(), walk(hole));
    }

    /** Why the hole at a place in the list was taken, or was not. */
    public String about(int index) {
        String hole = Phrases.capitalised(notation().theHole(pool.freeList().get(index)));
        String chosen = search.chosen().map(notation()::theHole).orElse("");
        return switch (search.findingAt(index, pool.freeList())) {
            case CHOSEN -> text();
            case TOO_SMALL -> "%s is too small for %s.".formatted(hole, needs());
            case LARGER ->
                "%s would do, but best fit takes the smallest that does, which is %s.".formatted(hole, chosen);
            case SMALLER -> "%s would do, but worst fit takes the largest, which is %s.".formatted(hole, chosen);
            case TIED -> "%s is just as large as %s, and on a tie the first in the list wins.".formatted(hole, chosen);
            case NOT_REACHED ->
                "%s is never looked at: the search starts at %s, and stops at %s.".formatted(hole, start(), chosen);
        };
    }

    private String start() {
        boolean resumes = pool.layout().allocator() == AllocatorKind.NEXT_FIT
                && pool.rover() != FitState.HEAD
                && (search.start() > 0 || pool.freeList().get(0).contains(pool.rover()));
        return resumes ? "the place where it left off" : "the head of the list";
    }

    private String walk(String hole) {
        int passed = search.searched() - 1;
        if (passed == 0) {
            return ", and %s is large enough, so it looks no further.".formatted(hole);
        }
        return ", passes over %s (%s)%s, and stops at %s."
                .formatted(
                        passed == 1 ? "a hole that is too small" : Counts.format(passed) + " holes that are too small",
                        sizes(seen(Math.min(passed, MOST_NAMED)), passed),
                        search.start() + passed >= pool.freeList().size() ? ", going round to the head" : "",
                        hole);
    }

    private String comparison(String hole) {
        boolean best = pool.layout().allocator() == AllocatorKind.BEST_FIT;
        HoleList list = pool.freeList();
        if (list.size() > MOST_SORTED) {
            return " The %s is %s.".formatted(best ? "smallest that is large enough" : "largest", hole);
        }
        Map<Boolean, List<Extent>> byFit =
                list.all().stream().collect(Collectors.partitioningBy(each -> each.size() >= search.needs()));
        List<Extent> small = requireNonNull(byFit.get(false));
        List<Extent> large = requireNonNull(byFit.get(true));
        String tooSmall = small.isEmpty() ? "" : " Too small: %s.".formatted(sizes(small, small.size()));
        if (large.size() == 1) {
            return "%s Only %s is large enough.".formatted(tooSmall, hole);
        }
        boolean tied = IntStream.range(0, list.size())
                .anyMatch(index -> search.findingAt(index, list) == FitEvent.Finding.TIED);
        return "%s Of %s, the %s is %s%s."
                .formatted(
                        tooSmall,
                        sizes(large, large.size()),
                        best ? "smallest" : "largest",
                        hole,
                        tied ? ", the first of that size" : "");
    }

    /** The first holes that the search saw. */
    private List<Extent> seen(int most) {
        HoleList list = pool.freeList();
        return IntStream.range(0, Math.min(most, search.searched()))
                .mapToObj(turn -> list.get((search.start() + turn) % list.size()))
                .toList();
    }

    /** "100 B and 200 B", or the first few of so many. */
    private String sizes(List<Extent> first, int count) {
        List<String> named = first.stream()
                .limit(count > MOST_NAMED ? Phrases.MOST_NAMED : MOST_NAMED)
                .map(hole -> notation().size(hole.size()))
                .collect(Collectors.toCollection(ArrayList::new));
        if (count > named.size()) {
            named.add(Counts.format(count - named.size()) + " more");
        }
        return Phrases.and(named);
    }

    private String all() {
        int holes = pool.freeList().size();
        return holes == 2 ? "both holes" : "all " + Counts.of(holes, "hole");
    }

    private String needs() {
        return notation().size(search.needs());
    }

    private Notation notation() {
        return Notation.of(pool.layout());
    }
}
