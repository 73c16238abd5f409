package org.splitswap.course.lesson;

import java.util.Optional;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Times;
import org.splitswap.course.question.Facts;
import org.splitswap.course.question.Facts.Quantity;
import org.splitswap.course.question.Facts.Unit;
import org.splitswap.show.narrate.pool.BuddyNotation;
import org.splitswap.show.narrate.pool.Notation;

/** Arithmetic on facts, which keeps track of their units. A fact that is text and has a number is an address. */
final class Arithmetic {
    private Arithmetic() {}

    static Quantity apply(Quantity left, char operator, Quantity right, Facts.RunPosition here) {
        double value =
                switch (operator) {
                    case '+' -> left.value() + right.value();
                    case '-' -> left.value() - right.value();
                    case '*' -> left.value() * right.value();
                    default -> left.value() / right.value();
                };
        String words = left.words() + " " + operator + " " + right.words();
        if (!Double.isFinite(value) || value < 0) {
            throw new BadInputException(words + (value < 0 ? " is less than nothing" : " is not a number"));
        }
        return quantity(
                value,
                unitOf(left.unit(), operator, right.unit())
                        .orElseThrow(() -> new BadInputException("the units of " + words + " do not go together")),
                here);
    }

    static Quantity quantity(double value, Unit unit, Facts.RunPosition here) {
        long whole = Math.round(value);
        Notation notation = Notation.of(here.run().layout());
        return new Quantity(
                value,
                unit,
                switch (unit) {
                    case BYTES -> notation.size(whole);
                    case NANOS -> Times.format(whole);
                    case SHARE -> Counts.percent(value);
                    case TEXT -> notation.address(offsetOf(whole, here));
                    case COUNT -> whole == value ? Counts.format(whole) : Counts.significant(value, 2);
                });
    }

    static Quantity written(Quantity quantity, String form, Facts.RunPosition here) {
        boolean isSize = quantity.unit() == Unit.BYTES || quantity.unit() == Unit.TEXT;
        if (Double.isNaN(quantity.value())
                || quantity.unit() == Unit.NANOS
                || (form.equals("percent") && isSize)
                || (form.equals("bytes") && !isSize)) {
            throw new BadInputException(quantity.words() + " cannot be written in " + form);
        }
        long whole = Math.round(quantity.value());
        return new Quantity(
                quantity.value(),
                quantity.unit(),
                switch (form) {
                    case "bytes" -> Counts.format(whole);
                    case "percent" -> Counts.percent(quantity.value());
                    default ->
                        isSize
                                ? new BuddyNotation(here.run().layout())
                                        .binary(quantity.unit() == Unit.TEXT ? offsetOf(whole, here) : whole)
                                : Long.toBinaryString(whole);
                });
    }

    private static Optional<Unit> unitOf(Unit left, char operator, Unit right) {
        if (operator == '/') {
            return Optional.of(isPlain(right) && !isPlain(left) ? left : Unit.COUNT);
        }
        if (operator == '*') {
            return isPlain(left)
                    ? Optional.of(isPlain(right) ? Unit.COUNT : right)
                    : Optional.of(left).filter(unit -> isPlain(right));
        }
        if (left == right) {
            return Optional.of(left == Unit.TEXT ? Unit.BYTES : left);
        }
        return isPlain(left) && isPlain(right)
                ? Optional.of(Unit.SHARE)
                : Optional.of(left).filter(unit -> left == Unit.TEXT && right == Unit.BYTES);
    }

    private static long offsetOf(long address, Facts.RunPosition here) {
        return address - here.run().layout().conventions().base();
    }

    private static boolean isPlain(Unit unit) {
        return unit == Unit.COUNT || unit == Unit.SHARE;
    }
}
