package org.splitswap.course.homework;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Times;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.show.figure.paper.Handout;

/** One problem on paper. */
interface Sheet {
    /** The rules, what is given, and blanks to fill in. */
    List<Handout.Item> problem();

    /** The same filled in, with the engine's reasons. */
    List<Handout.Item> solution();

    /** The answer in one line. */
    String key();

    /** Refuses a scenario that would not fit on a few pages. */
    static void requireAtMost(int most, int count, String noun, Run run) {
        if (count > most) {
            throw BadInputException.at(
                    run.scenario().source(),
                    0,
                    "%s are past the limit of %s for a worksheet".formatted(Counts.of(count, noun), most));
        }
    }

    /** A heading, and then a row for each item. */
    static <T> Handout.Table table(List<String> heading, Stream<T> items, Function<T, List<String>> row) {
        return new Handout.Table(
                Stream.concat(Stream.of(heading), items.map(row)).toList());
    }

    /** The lanes' work, on an axis whose round length does not give the answer away. */
    static Handout.Strips lanes(Run run, Predicate<Subject> wanted, Function<Subject, String> name) {
        List<Handout.Strip> rows = run.timeline().lanes().stream()
                .map(lane -> new Handout.Strip(
                        lane.name(),
                        lane.work().spans().stream()
                                .filter(span -> wanted.test(span.what()))
                                .map(span ->
                                        new Handout.Bar(span.startNanos(), span.endNanos(), name.apply(span.what())))
                                .toList()))
                .toList();
        long end = rows.stream()
                .flatMap(row -> row.bars().stream())
                .mapToLong(Handout.Bar::to)
                .max()
                .orElse(0);
        long unit = LongStream.iterate(1, decade -> decade * 10)
                .flatMap(decade -> LongStream.of(decade, 2 * decade, 5 * decade))
                .filter(cell -> 48 * cell >= end && cell >= Math.min(Times.MILLISECOND, end / 4))
                .findFirst()
                .orElseThrow();
        return new Handout.Strips(end > 32 * unit ? 48 : 32, unit, Times::format, rows);
    }
}
