package org.splitswap.course.homework.marking;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.splitswap.course.homework.problem.Unit;

/** A right answer, as it is read from a key, which can judge what a student has written. */
public sealed interface Value {
    /** What became of an answer. */
    enum Verdict {
        RIGHT,
        WRONG,
        BLANK,
        /** It is no size, count or time, whichever is asked for. */
        UNREADABLE,
        /** It would be right in K or M, but has no unit, and so is bytes. */
        NO_UNIT
    }

    /** Bytes, or a count. */
    record Amount(long amount) implements Value {
        @Override
        public Verdict compare(String given) {
            List<Long> readings = Spellings.amounts(given);
            if (readings.contains(amount)) {
                return Verdict.RIGHT;
            }
            boolean lacksUnit = !given.matches(".*\\p{L}.*")
                    && Stream.of("K", "M")
                            .anyMatch(unit -> Spellings.amounts(given + unit).contains(amount));
            return lacksUnit ? Verdict.NO_UNIT : readings.isEmpty() ? Verdict.UNREADABLE : Verdict.WRONG;
        }
    }

    /** A time, which is marked to the decimals that a sheet asks for. A bare number is in the key's unit. */
    record Time(long nanos, Unit unit) implements Value {
        @Override
        public Verdict compare(String given) {
            List<Long> readings = Spellings.times(given, unit);
            return readings.stream().anyMatch(reading -> unit.number(reading).compareTo(unit.number(nanos)) == 0)
                    ? Verdict.RIGHT
                    : readings.isEmpty() ? Verdict.UNREADABLE : Verdict.WRONG;
        }
    }

    /** A request that fails, or a time that never comes. */
    record None() implements Value {
        @Override
        public Verdict compare(String given) {
            return Spellings.amounts(given).isEmpty()
                            && Spellings.times(given, Unit.MILLISECONDS).isEmpty()
                    ? Verdict.UNREADABLE
                    : Verdict.WRONG;
        }
    }

    /** Reads a cell of a key, unless it is no answer. */
    static Optional<Value> of(String text) {
        if (Spellings.isNone(text)) {
            return Optional.of(new None());
        }
        return Spellings.amounts(text).stream()
                .findFirst()
                .<Value>map(Amount::new)
                .or(() -> Spellings.timeUnit(text)
                        .flatMap(unit ->
                                Spellings.times(text, unit).stream().findFirst().map(nanos -> new Time(nanos, unit))));
    }

    default Verdict judge(String given) {
        if (given.isBlank()) {
            return Verdict.BLANK;
        }
        if (Spellings.isNone(given)) {
            return this instanceof None ? Verdict.RIGHT : Verdict.WRONG;
        }
        return compare(given);
    }

    /** Judges an answer that is neither blank nor a word for none. */
    Verdict compare(String given);
}
