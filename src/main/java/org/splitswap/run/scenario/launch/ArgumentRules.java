package org.splitswap.run.scenario.launch;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.Limits;
import org.splitswap.base.Phrases;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.lang.token.CodeLimits;
import org.splitswap.runtime.lang.tree.Scalar;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.simt.CellType;
import org.splitswap.runtime.simt.Cells;
import org.splitswap.runtime.simt.LaunchArgument;
import org.splitswap.runtime.simt.LaunchParameter;

/** Holds a scenario's arguments against a kernel's signature, and gives them its types. */
public final class ArgumentRules {
    /** Up to here, a float that looks whole is the number that was written. */
    private static final float EXACT_FLOATS = 0x1p24f;

    private ArgumentRules() {}

    /** Throws an {@link ArgumentException} for the first that does not fit. It makes no buffer. */
    static void check(
            String kernel, List<LaunchParameter> parameters, Map<String, ArgumentSpec> given, long mostBytes) {
        List<String> names = parameters.stream().map(LaunchParameter::name).toList();
        List<String> missing =
                names.stream().filter(name -> !given.containsKey(name)).toList();
        for (String name : given.keySet()) {
            if (!names.contains(name)) {
                Optional<String> near = missing.stream()
                        .filter(name::equalsIgnoreCase)
                        .findFirst()
                        .or(() -> Keywords.nearest(name, missing));
                throw new ArgumentException(
                        name,
                        "%s has no parameter '%s'; %s"
                                .formatted(
                                        kernel,
                                        name,
                                        near.map(meant -> "did you mean '" + meant + "'?")
                                                .orElse(
                                                        names.isEmpty()
                                                                ? "it takes none"
                                                                : "it takes " + Phrases.and(names))));
            }
        }
        long bytes = 0;
        for (LaunchParameter parameter : parameters) {
            ArgumentSpec argument = given.get(parameter.name());
            if (argument == null) {
                throw new ArgumentException(
                        parameter.name(),
                        "'args' gives %s nothing for %s; add a line such as '%s'"
                                .formatted(
                                        kernel,
                                        Phrases.and(missing.stream()
                                                .map(name -> "'" + name + "'")
                                                .toList()),
                                        example(parameter)));
            }
            check(parameter, argument);
            bytes += parameter.space() == Space.PRIVATE || parameter.space() == Space.LOCAL
                    ? 0
                    : bytes(parameter, argument);
            if (bytes > mostBytes) {
                throw new ArgumentException(
                        parameter.name(),
                        "with '%s' the buffers take %s, which is past the limit of %s"
                                .formatted(parameter.name(), Sizes.format(bytes), Sizes.format(mostBytes)));
            }
        }
    }

    public static boolean fits(LaunchParameter parameter, ArgumentSpec argument) {
        try {
            check(parameter, argument);
            return true;
        } catch (ArgumentException e) {
            return false;
        }
    }

    /** For an argument that has been checked. */
    static LaunchArgument typed(LaunchParameter parameter, ArgumentSpec argument, int position) {
        CellType type = parameter.type();
        if (argument instanceof ArgumentSpec.Counted counted) {
            if (parameter.space() == Space.LOCAL) {
                return new LaunchArgument.Local(parameter.name(), type, counted.count());
            }
            // The interpreter works on a copy, and the race checker keeps more than that again.
            Limits.requireHeap(3 * bytes(parameter, argument), "the buffer '" + parameter.name() + "'");
            return new LaunchArgument.Buffer(parameter.name(), counted.fill().cells(type, counted.count(), position));
        }
        Cells cells = Cells.of(type, numbers(type, argument));
        return parameter.space() == Space.PRIVATE
                ? new LaunchArgument.Value(parameter.name(), cells)
                : new LaunchArgument.Buffer(parameter.name(), cells);
    }

    private static void check(LaunchParameter parameter, ArgumentSpec argument) {
        CellType type = parameter.type();
        int parts = type.parts().size();
        if (parameter.space() == Space.LOCAL) {
            require(
                    argument instanceof ArgumentSpec.Counted counted
                            && counted.fill().equals(Fill.ZERO),
                    parameter,
                    () -> "is local memory, which starts with no values; give only its length, as in '%s'"
                            .formatted(example(parameter)));
            require(
                    bytes(parameter, argument) <= CodeLimits.MEMORY_BYTES,
                    parameter,
                    () -> "takes %s of local memory, which is past the limit of %s"
                            .formatted(
                                    Sizes.format(bytes(parameter, argument)), Sizes.format(CodeLimits.MEMORY_BYTES)));
        } else if (parameter.space() == Space.PRIVATE) {
            boolean fits = argument instanceof ArgumentSpec.Single
                    || (argument instanceof ArgumentSpec.Listed list
                            && list.numbers().size() == parts);
            require(
                    fits,
                    parameter,
                    () -> "is one %s, and no buffer; give it %s, as in '%s'"
                            .formatted(type.name(), Counts.of(parts, "number"), example(parameter)));
        } else {
            require(
                    !(argument instanceof ArgumentSpec.Single),
                    parameter,
                    () -> "is a buffer; give its length, as in '%s', or a list of its values"
                            .formatted(example(parameter)));
            if (argument instanceof ArgumentSpec.Listed list) {
                require(
                        list.perRow() == 1 || parts == 1 || list.perRow() == parts,
                        parameter,
                        () -> "holds %s values, of %s each, but its list has %s in each"
                                .formatted(type.name(), Counts.of(parts, "number"), list.perRow()));
                require(
                        list.numbers().size() % parts == 0,
                        parameter,
                        () -> "holds %s values, of %s each, and a list of %s does not divide into those"
                                .formatted(
                                        type.name(),
                                        Counts.of(parts, "number"),
                                        list.numbers().size()));
            }
        }
        if (argument instanceof ArgumentSpec.Counted counted) {
            Spread spread = counted.fill().spread();
            Stream.of(spread.min(), spread.max(), spread.step())
                    .flatMap(Optional::stream)
                    .forEach(number -> type.parts().forEach(part -> requireInRange(parameter, part, number, "[0]")));
        }
        List<Number> numbers = numbers(type, argument);
        for (int index = 0; index < numbers.size(); index++) {
            requireInRange(
                    parameter,
                    type.parts().get(index % parts),
                    numbers.get(index),
                    parameter.space() == Space.PRIVATE ? "" : "[" + index / parts + "]");
        }
    }

    private static void requireInRange(LaunchParameter parameter, CellType.Part part, Number number, String element) {
        Scalar type = part.type();
        if (type == Scalar.FLOAT) {
            return;
        }
        int bits = type == Scalar.BOOL ? 1 : type.size() * Byte.SIZE - (type.signed() ? 1 : 0);
        BigInteger above = BigInteger.ONE.shiftLeft(bits);
        BigInteger least = type.signed() ? above.negate() : BigInteger.ZERO;
        BigInteger whole = number instanceof BigInteger large ? large : BigInteger.valueOf(number.longValue());
        boolean isWhole =
                !(number instanceof Float real) || (real == Math.rint(real) && Math.abs(real) <= EXACT_FLOATS);
        if (!isWhole || whole.compareTo(least) < 0 || whole.compareTo(above) >= 0) {
            throw new ArgumentException(
                    parameter.name(),
                    "'%s%s%s' is %s, which holds whole numbers from %s to %s, and not %s"
                            .formatted(
                                    parameter.name(),
                                    element,
                                    part.path(),
                                    type.withArticle(),
                                    least,
                                    above.subtract(BigInteger.ONE),
                                    number));
        }
    }

    private static List<Number> numbers(CellType type, ArgumentSpec argument) {
        if (argument instanceof ArgumentSpec.Single single) {
            return Collections.nCopies(type.parts().size(), single.number());
        }
        return argument instanceof ArgumentSpec.Listed list ? list.numbers() : List.of();
    }

    private static long bytes(LaunchParameter parameter, ArgumentSpec argument) {
        CellType type = parameter.type();
        return (long) type.bytes()
                * (argument instanceof ArgumentSpec.Counted counted
                        ? counted.count()
                        : numbers(type, argument).size() / type.parts().size());
    }

    private static String example(LaunchParameter parameter) {
        int parts = parameter.type().parts().size();
        return parameter.name() + ": "
                + (parameter.space() != Space.PRIVATE
                        ? "{count: 64}"
                        : parts == 1 ? "1" : Collections.nCopies(parts, 1));
    }

    private static void require(boolean holds, LaunchParameter parameter, Supplier<String> otherwise) {
        if (!holds) {
            throw new ArgumentException(parameter.name(), "'" + parameter.name() + "' " + otherwise.get());
        }
    }
}
