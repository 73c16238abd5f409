package org.splitswap.run.scenario.yaml;

import java.util.Optional;
import java.util.OptionalInt;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.Limits;
import org.splitswap.run.scenario.launch.Fill;
import org.splitswap.run.scenario.launch.Spread;

/** Reads the keys that say how a buffer is filled. */
final class FillReader {
    private FillReader() {}

    static Fill read(YamlValue.Section keys, int count) {
        Optional<Number> constant = keys.get("fill")
                .filter(fill ->
                        fill.parse(text -> !Character.isLetter(text.charAt(0)) || text.matches("(?i)nan|inf(inity)?")))
                .map(fill -> fill.parse(ArgumentReader::number));
        Fill.Kind kind = constant.isPresent()
                ? Fill.Kind.ZERO
                : keys.parse("fill", text -> Keywords.parse(text, "fill", Fill.Kind.class))
                        .orElse(Fill.Kind.ZERO);
        allow(
                keys,
                kind == Fill.Kind.RANDOM || kind == Fill.Kind.POINTS,
                "'fill: random'",
                "seed",
                "step",
                "transposed");
        allow(keys, kind == Fill.Kind.RANDOM, "'fill: random'", "min", "max");
        allow(keys, kind == Fill.Kind.CITIES, "'fill: cities'", "first");
        if (kind == Fill.Kind.CITIES) {
            return Fill.cities(keys.parse("first", text -> Counts.parse(text, "points", 0, Limits.POINTS))
                    .orElse(0));
        }
        if (constant.isPresent()) {
            return new Fill(Fill.Kind.RANDOM, OptionalInt.empty(), Spread.only(constant.get()));
        }
        OptionalInt seed = keys.parse("seed", text -> OptionalInt.of(Counts.parse(text, "seeds", 0, Integer.MAX_VALUE)))
                .orElse(OptionalInt.empty());
        return new Fill(kind, seed, spread(keys, kind, count));
    }

    private static Spread spread(YamlValue.Section keys, Fill.Kind kind, int count) {
        Optional<Number> min = keys.parse("min", FillReader::finite);
        Optional<Number> max = keys.parse("max", FillReader::finite);
        Optional<Number> step = keys.parse("step", FillReader::finite);
        allow(
                keys,
                kind == Fill.Kind.POINTS || (min.isPresent() && max.isPresent()),
                "both 'min' and 'max'",
                "min",
                "max",
                "step");
        if (min.isPresent() && min.get().doubleValue() > max.orElseThrow().doubleValue()) {
            throw keys.require("max").fault("'max' is less than 'min'");
        }
        if (step.isPresent() && step.get().doubleValue() <= 0) {
            throw keys.require("step").fault("a 'step' must be more than 0");
        }
        int columns = keys.parse("transposed", text -> Counts.parse(text, "columns", 1, count))
                .orElse(1);
        if (count % columns != 0) {
            throw keys.require("transposed").fault("a count of %s makes no whole rows of %s".formatted(count, columns));
        }
        return new Spread(min, max, step, columns);
    }

    private static Number finite(String text) {
        Number number = ArgumentReader.number(text);
        if (!Double.isFinite(number.doubleValue())) {
            throw new BadInputException("'" + text + "' is not a finite number");
        }
        return number;
    }

    private static void allow(YamlValue.Section keys, boolean allowed, String needed, String... names) {
        for (String name : names) {
            if (!allowed && keys.get(name).isPresent()) {
                throw keys.require(name).fault("a '%s' needs %s".formatted(name, needed));
            }
        }
    }
}
