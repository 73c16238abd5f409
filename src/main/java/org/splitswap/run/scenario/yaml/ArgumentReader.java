package org.splitswap.run.scenario.yaml;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Limits;
import org.splitswap.base.Phrases;
import org.splitswap.run.scenario.launch.ArgumentSpec;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.simt.CellType;
import org.splitswap.runtime.simt.LaunchParameter;
import org.yaml.snakeyaml.nodes.ScalarNode;

/** Reads one of a launch's {@code args}. */
public final class ArgumentReader {
    private static final Pattern WHOLE =
            Pattern.compile("(?i)([+-]?)(?:0x([\\da-f]{1,32})|(\\d{1,40}))(?:u?l{0,2}|lu)");
    private static final Pattern REAL =
            Pattern.compile("(?i)[+-]?(\\d{1,60}\\.?\\d{0,60}|\\.\\d{1,60})(e[+-]?\\d{1,4})?f?");

    private ArgumentReader() {}

    /** An argument that is typed by itself, and so needs no braces round its keys. */
    public static ArgumentSpec parse(String typed, LaunchParameter parameter) {
        String text = typed.strip();
        if (text.isEmpty()) {
            throw new BadInputException("'%s' needs a value".formatted(parameter.name()));
        }
        try {
            return read(
                    Yamls.parse(
                            Character.isLetter(text.charAt(0)) && text.contains(":") ? "{" + text + "}" : text,
                            parameter.name(),
                            0,
                            "value"),
                    Optional.of(parameter));
        } catch (BadInputException e) {
            throw new BadInputException(parameter.name() + ": " + e.reason());
        }
    }

    /** The type, where it is known, is only needed to find a struct's fields by name. */
    static ArgumentSpec read(YamlValue value, Optional<LaunchParameter> parameter) {
        Optional<CellType> type = parameter.map(LaunchParameter::type);
        if (value.node() instanceof ScalarNode) {
            return new ArgumentSpec.Single(value.parse(ArgumentReader::number));
        }
        if (value.isMapping()) {
            boolean byField = parameter.isPresent()
                    && parameter.get().space() == Space.PRIVATE
                    && type.orElseThrow().parts().size() > 1;
            return byField ? new ArgumentSpec.Listed(numbers(value, type, ""), 1) : counted(value);
        }
        List<YamlValue> rows = value.list("a value of " + value.name());
        if (rows.isEmpty()) {
            throw value.fault("'%s' needs at least one value".formatted(value.name()));
        }
        List<Number> numbers = new ArrayList<>();
        int perRow = 0;
        for (YamlValue row : rows) {
            List<Number> some = numbers(row, type, "");
            if (some.isEmpty() || (perRow != 0 && some.size() != perRow)) {
                throw row.fault(
                        "each value of '%s' must have as many numbers as the first, and at least one, but this has %s"
                                .formatted(value.name(), some.size()));
            }
            perRow = some.size();
            numbers.addAll(some);
        }
        return new ArgumentSpec.Listed(numbers, perRow);
    }

    private static ArgumentSpec counted(YamlValue value) {
        YamlValue.Section keys = value.section("count", "fill", "seed", "min", "max", "step", "transposed", "first");
        int count =
                keys.require("count").parse(text -> Counts.parse(text, "elements", 1, (int) Limits.GROUP_BUFFER_BYTES));
        return new ArgumentSpec.Counted(count, FillReader.read(keys, count));
    }

    /** The numbers of the part of a cell that has a path, in the order of the type. */
    private static List<Number> numbers(YamlValue value, Optional<CellType> type, String path) {
        if (value.node() instanceof ScalarNode) {
            return List.of(value.parse(ArgumentReader::number));
        }
        List<Number> numbers = new ArrayList<>();
        if (!value.isMapping()) {
            List<YamlValue> items = value.list(value.name());
            for (int i = 0; i < items.size(); i++) {
                numbers.addAll(numbers(items.get(i), type, path + "[" + i + "]"));
            }
            return numbers;
        }
        List<String> fields = partsBelow(type, path + ".")
                .map(rest -> rest.replaceFirst("[.\\[].*", ""))
                .distinct()
                .toList();
        Map<String, YamlValue> given = value.entries();
        if (!given.keySet().equals(Set.copyOf(fields))) {
            throw value.fault(
                    fields.isEmpty()
                            ? "a number is expected here, and no keys"
                            : "this value must have the fields %s, and no others".formatted(Phrases.and(fields)));
        }
        for (String field : fields) {
            YamlValue part = requireNonNull(given.get(field));
            List<Number> some = numbers(part, type, path + "." + field);
            long wanted = partsBelow(type, path + "." + field)
                    .filter(rest -> rest.matches("([.\\[].*)?"))
                    .count();
            if (some.size() != wanted) {
                throw part.fault("'%s' takes %s, not %s".formatted(field, Counts.of(wanted, "number"), some.size()));
            }
            numbers.addAll(some);
        }
        return numbers;
    }

    private static Stream<String> partsBelow(Optional<CellType> type, String prefix) {
        return type.stream()
                .flatMap(known -> known.parts().stream())
                .map(CellType.Part::path)
                .filter(path -> path.startsWith(prefix))
                .map(path -> path.substring(prefix.length()));
    }

    /** As C writes it, or YAML. */
    static Number number(String typed) {
        String text = typed.replace("_", "").replace('−', '-');
        if (text.matches("[+-]?0\\d+")) {
            // In a list, 1,000 is two values; and C would take 010 for eight.
            throw new BadInputException(
                    "'%s' starts with a 0; write numbers with no zero in front, and no comma in thousands"
                            .formatted(typed));
        }
        Matcher whole = WHOLE.matcher(text);
        if (whole.matches()) {
            BigInteger number = whole.group(2) != null
                    ? new BigInteger(whole.group(1) + whole.group(2), 16)
                    : new BigInteger(whole.group(1) + whole.group(3));
            return number.bitLength() < Long.SIZE ? (Number) number.longValue() : number;
        }
        if (REAL.matcher(text).matches()) {
            float real = Float.parseFloat(text);
            if (Float.isInfinite(real)) {
                throw new BadInputException(
                        "'%s' is too large for a float, which holds up to %s".formatted(typed, Float.MAX_VALUE));
            }
            return real;
        }
        return switch (text.toLowerCase(Locale.ROOT).replace(".", "")) {
            case "true" -> Long.valueOf(1);
            case "false" -> Long.valueOf(0);
            case "nan" -> Float.valueOf(Float.NaN);
            case "inf", "infinity" -> Float.valueOf(Float.POSITIVE_INFINITY);
            case "-inf", "-infinity" -> Float.valueOf(Float.NEGATIVE_INFINITY);
            default ->
                throw new BadInputException("'%s' is not a number%s"
                        .formatted(
                                typed,
                                text.contains(",")
                                        ? "; write a decimal point, no comma in thousands, and a list in square brackets"
                                        : text.contains(" ") ? "; a list stands in square brackets, with commas" : ""));
        };
    }
}
