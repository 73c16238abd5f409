package org.splitswap.show.code;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ListingTest {
    private static final String TEXT = "a\nb\nc\nd\n";

    @Test
    void addedRowsFollowTheRemovedOnesAndHaveNoNumber() {
        assertThat(Listing.diff(TEXT, "a\nB\nc\nd\ne\n").rows())
                .containsExactly(
                        new Listing.Row("a", 1, Listing.Change.NONE),
                        new Listing.Row("b", 2, Listing.Change.REMOVED),
                        new Listing.Row("B", 0, Listing.Change.ADDED),
                        new Listing.Row("c", 3, Listing.Change.NONE),
                        new Listing.Row("d", 4, Listing.Change.NONE),
                        new Listing.Row("e", 0, Listing.Change.ADDED),
                        new Listing.Row("", 5, Listing.Change.NONE));
    }

    @Test
    void aDiffHoldsBothOfAnyTwoTexts() {
        Random random = new Random(1);
        Supplier<String> text = () -> random.ints(random.nextInt(12), 0, 4)
                .mapToObj(Integer::toString)
                .collect(Collectors.joining("\n"));
        for (int round = 0; round < 500; round++) {
            String before = text.get();
            String after = text.get();
            Listing diff = Listing.diff(before, after);
            assertThat(without(Listing.Change.ADDED, diff)).isEqualTo(before);
            assertThat(without(Listing.Change.REMOVED, diff)).isEqualTo(after);
            assertThat(diff.hasChanges()).isEqualTo(!before.equals(after));
        }
    }

    @Test
    void twoLongTextsWithNothingInCommonNeedNoTable() {
        assertThat(Listing.diff("a\n".repeat(50_000), "b\n".repeat(50_000)).rows())
                .hasSize(100_001);
    }

    @Test
    void aBreakpointMovesWithItsStatement() {
        Breakpoints onC = new Breakpoints(TEXT, Set.of()).toggled(3);

        assertThat(onC.in("new\n" + TEXT).lines()).containsExactly(4);
        assertThat(onC.in("b\nc, reworded\nd\n").lines()).containsExactly(2);
        assertThat(onC.in("a\nb\nd\n").lines()).isEmpty();
        assertThat(onC.toggled(3).lines()).isEmpty();
    }

    private static String without(Listing.Change change, Listing diff) {
        return new Listing(diff.rows().stream()
                        .filter(row -> row.change() != change)
                        .toList())
                .text();
    }
}
