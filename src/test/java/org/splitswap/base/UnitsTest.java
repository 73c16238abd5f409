package org.splitswap.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnitsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            100K | 102400
            100k | 102400
            100 KB | 102400
            100 KiB | 102400
            1.5M | 1572864
            1,5M | 1572864
            0,125M | 131072
            4096 | 4096
            1,000 | 1000
            1_000_000 | 1000000
            12 bytes | 12
            1T | 1099511627776
            """)
    void sizesAreBinaryHoweverTheyAreSpelt(String text, long bytes) {
        assertThat(Sizes.parse(text)).isEqualTo(bytes);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 | above 0
            -4K | above 0
            2T | limit of 1T
            1,024K | could mean 1024 or 1.024
            1.000 | whole number of bytes
            1.5 | whole number of bytes
            1.2.3K | not a number
            lots | not a size
            """)
    void aBadSizeNamesItsCause(String text, String cause) {
        assertThatThrownBy(() -> Sizes.parse(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            5 | 5 B
            131072 | 128K
            8000000 | 7.63M
            1025 | 1.001K
            1048577 | 1024.001K
            800000 | 781.3K
            """)
    void aSizeNeverLooksRounderThanItIs(long bytes, String text) {
        assertThat(Sizes.format(bytes)).isEqualTo(text);
    }

    @Property(seed = "1", tries = 300)
    void anExactSizeReadsBack(
            @ForAll @LongRange(min = 1, max = 1 << 20) long units, @ForAll @IntRange(max = 20) int shift) {
        assertThat(Sizes.parse(Sizes.exact(units << shift))).isEqualTo(units << shift);
    }

    @ParameterizedTest
    @CsvSource({"16ms,16000000", "1.5 µs,1500", "1.5μs,1500", "3US,3000", "2 s,2000000000", "7ns,7", "0,0"})
    void timesTakeEveryUnit(String text, long nanos) {
        assertThat(Times.parse(text)).isEqualTo(nanos);
    }

    @Test
    void aTimeNeedsAUnit() {
        assertThatThrownBy(() -> Times.parse("16")).hasMessageContaining("like 16ms");
    }

    @Test
    void timesShowThreeDigits() {
        assertThat(Stream.of(0L, 46_120L, 1_561_000L, 140_000_000L).map(Times::format))
                .containsExactly("0 ms", "46.1 µs", "1.56 ms", "140 ms");
    }

    @Test
    void countsMayBeGroupedButNotFractional() {
        assertThat(Stream.of("1000000", "1_000_000", "1,000,000", "1 000 000")
                        .map(text -> Counts.parse(text, "points", 1, 5_000_000)))
                .containsOnly(1_000_000);
        assertThatThrownBy(() -> Counts.parse("1.000", "points", 1, 5000)).hasMessageContaining("not a whole number");
        assertThatThrownBy(() -> Counts.parse("17", "sets", 1, 16)).hasMessageContaining("limit of 16 sets");
    }

    @Test
    void aBlockGetsItsArticle() {
        assertThat(LongStream.of(8, 128 * Sizes.K, 8 * Sizes.M).mapToObj(Sizes::aBlock))
                .containsExactly("an 8 B block", "a 128K block", "an 8M block");
    }
}
