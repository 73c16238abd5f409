package org.splitswap.course.homework.problem;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.LongStream;
import org.splitswap.base.Sizes;
import org.splitswap.base.Times;

/** What the answers of a problem are counted in. */
public enum Unit {
    COUNT(1, ""),
    BYTES(1, " B"),
    KILOBYTES(Sizes.K, "K"),
    MEGABYTES(Sizes.M, "M"),
    NANOSECONDS(1, " ns"),
    MICROSECONDS(Times.MICROSECOND, " µs"),
    MILLISECONDS(Times.MILLISECOND, " ms"),
    SECONDS(Times.SECOND, " s");

    /** A period can be a third of a sum, so times are asked for, and marked, to so many decimals. */
    public static final int DECIMALS = 2;

    private static final List<Unit> TIMES = List.of(NANOSECONDS, MICROSECONDS, MILLISECONDS, SECONDS);

    private final long size;
    private final String suffix;

    Unit(long size, String suffix) {
        this.size = size;
        this.suffix = suffix;
    }

    /** The largest unit in which all these sizes are whole. */
    static Unit ofSizes(LongStream bytes) {
        long bits = bytes.reduce(0, (one, other) -> one | other);
        return bits % Sizes.M == 0 ? MEGABYTES : bits % Sizes.K == 0 ? KILOBYTES : BYTES;
    }

    /** The largest unit that a time fills. */
    public static Unit ofTime(long nanos) {
        return TIMES.stream()
                .filter(unit -> unit.size == Times.unitFor(nanos))
                .findFirst()
                .orElseThrow();
    }

    public boolean isTime() {
        return TIMES.contains(this);
    }

    /** Its bytes or nanoseconds. */
    public long size() {
        return size;
    }

    public String symbol() {
        return suffix.strip();
    }

    /** So many of this unit, with nothing between the thousands. */
    public BigDecimal number(long amount) {
        return BigDecimal.valueOf(amount)
                .divide(BigDecimal.valueOf(size), DECIMALS, RoundingMode.HALF_UP)
                .stripTrailingZeros();
    }

    public String text(long amount) {
        return number(amount).toPlainString() + (amount == 0 && !isTime() ? "" : suffix);
    }

    /** The word for an answer that is no amount. */
    public String none() {
        return isTime() ? "never" : "fails";
    }
}
