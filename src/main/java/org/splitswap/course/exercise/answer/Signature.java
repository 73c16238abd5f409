package org.splitswap.course.exercise.answer;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.run.scenario.launch.LaunchSpec;
import org.splitswap.runtime.lang.Source;
import org.splitswap.runtime.lang.SourceException;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.tree.ProgramFunction;
import org.splitswap.runtime.lang.tree.Scalar;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.lang.tree.Var;
import org.splitswap.runtime.simt.CellType;
import org.splitswap.runtime.simt.LaunchParameter;

/** Holds an answer's kernel against the solution's. The host knows a kernel by its name, and passes the arguments by position. */
final class Signature {
    private Signature() {}

    /** The answer's parameters. They may have other names, leave out {@code const}, and be unsigned. Other kernels are left aside. */
    static List<LaunchParameter> require(KernelAnswer wanted, LaunchSpec launch) {
        Source answer = launch.source().source();
        List<ProgramFunction> kernels = launch.kernels();
        String hint = "; the host launches " + wanted.signature();
        if (kernels.isEmpty()) {
            throw fault(answer, Place.START, "there is no __kernel function here" + hint);
        }
        List<String> names = kernels.stream().map(ProgramFunction::name).toList();
        ProgramFunction kernel =
                kernels.get(names.indexOf(Keywords.nearest(wanted.name(), names).orElse(names.get(0))));
        if (!kernel.name().equals(wanted.name())) {
            throw fault(
                    answer,
                    kernel.place(),
                    "the host launches a kernel called '%s'; if '%s' is that kernel, rename it"
                            .formatted(wanted.name(), kernel.name()));
        }
        List<LaunchParameter> own = LaunchParameter.of(kernel);
        List<LaunchParameter> given = wanted.parameters();
        if (own.size() != given.size()) {
            throw fault(
                    answer,
                    kernel.place(),
                    "this kernel has %s and needs %s%s"
                            .formatted(Counts.of(own.size(), "parameter"), given.size(), hint));
        }
        boolean sameNames = namesOf(own).equals(namesOf(given));
        for (int i = 0; i < own.size(); i++) {
            Var parameter = kernel.parameters().get(i);
            if (sameNames && !own.get(i).name().equals(given.get(i).name())) {
                throw fault(
                        answer,
                        parameter.place(),
                        "arguments go by position, and this is the place of '%s'%s"
                                .formatted(given.get(i).name(), hint));
            }
            if (!fits(own.get(i), given.get(i))) {
                throw fault(
                        answer,
                        parameter.place(),
                        "'%s' cannot be %s%s"
                                .formatted(parameter.name(), parameter.type().withArticle(), hint));
            }
        }
        return own;
    }

    private static Set<String> namesOf(List<LaunchParameter> parameters) {
        return parameters.stream().map(LaunchParameter::name).collect(Collectors.toSet());
    }

    private static boolean fits(LaunchParameter own, LaunchParameter given) {
        return (own.space() == given.space() || (isBuffer(own) && isBuffer(given)))
                && layoutOf(own.type()).equals(layoutOf(given.type()));
    }

    private static boolean isBuffer(LaunchParameter parameter) {
        return parameter.space() == Space.GLOBAL || parameter.space() == Space.CONSTANT;
    }

    /** The type without its names and, since counts are often declared unsigned, without its signs. */
    private static CellType layoutOf(CellType type) {
        return new CellType(
                "",
                type.bytes(),
                type.parts().stream()
                        .map(part -> new CellType.Part(
                                "",
                                part.offset(),
                                part.type() == Scalar.FLOAT
                                        ? Scalar.FLOAT
                                        : Scalar.whole(part.type().size(), true)))
                        .toList());
    }

    private static SourceException fault(Source source, Place place, String reason) {
        return new SourceException(source.name(), place.line(), place.column(), place.length(), reason);
    }
}
