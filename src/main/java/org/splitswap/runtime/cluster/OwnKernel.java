package org.splitswap.runtime.cluster;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.splitswap.base.Counts;
import org.splitswap.base.Resources;
import org.splitswap.runtime.geo.Atlas;
import org.splitswap.runtime.lang.KernelProgram;
import org.splitswap.runtime.lang.Source;
import org.splitswap.runtime.lang.SourceException;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.tree.ProgramFunction;
import org.splitswap.runtime.lang.tree.Qualified;
import org.splitswap.runtime.lang.tree.Scalar;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.lang.tree.Type;
import org.splitswap.runtime.lang.tree.Var;

/**
 * A user's own kernel for the pipeline.
 *
 * @param file where the text was read from, unless it stands in the scenario or was typed in the window
 */
public record OwnKernel(Optional<Path> file, String text) implements KernelChoice {
    private record Parameter(Type type, String name) {
        @Override
        public String toString() {
            return type + (type instanceof Type.Pointer ? "" : " ") + name;
        }
    }

    private static final List<Parameter> PARAMETERS = List.of(
            new Parameter(new Type.Pointer(new Qualified(Type.of(Scalar.FLOAT, 2), Space.GLOBAL, true)), "points"),
            new Parameter(new Type.Pointer(new Qualified(Scalar.INT, Space.GLOBAL, false)), "labels"),
            new Parameter(Scalar.INT, "count"),
            new Parameter(Scalar.FLOAT, "pan_x"),
            new Parameter(Scalar.FLOAT, "pan_y"));

    private static final String WANTED = PARAMETERS.stream()
            .map(Parameter::toString)
            .collect(Collectors.joining(", ", "a pipeline's kernel takes (", ")"));

    public static OwnKernel ofText(String text) {
        return new OwnKernel(Optional.empty(), text);
    }

    /** A short kernel to start from. */
    public static OwnKernel template() {
        return ofText(Resources.text("/kernels/template.cl"));
    }

    public Source source() {
        return new Source(file.map(Path::toString).orElse("kernel"), text);
    }

    @Override
    public Labeller on(Atlas atlas) {
        return new OwnLabeller(this, function(), Optional.empty());
    }

    /** The name of the one {@code __kernel} that has the pipeline's parameters. A mistake is a {@link SourceException}. */
    public String function() {
        List<ProgramFunction> kernels =
                KernelProgram.compile(source(), Map.of()).kernels();
        if (kernels.isEmpty()) {
            throw fault(Place.START, "there is no __kernel function here; " + WANTED);
        }
        List<ProgramFunction> fitting =
                kernels.stream().filter(kernel -> misfit(kernel).isEmpty()).toList();
        if (fitting.size() > 1) {
            throw fault(
                    fitting.get(1).place(),
                    "both '%s' and '%s' could label the points; keep one, or take __kernel off the other"
                            .formatted(fitting.get(0).name(), fitting.get(1).name()));
        }
        if (fitting.isEmpty()) {
            throw misfit(kernels.get(0)).orElseThrow();
        }
        return fitting.get(0).name();
    }

    private Optional<SourceException> misfit(ProgramFunction kernel) {
        List<Var> given = kernel.parameters();
        for (int i = 0; i < Math.min(given.size(), PARAMETERS.size()); i++) {
            Var parameter = given.get(i);
            if (!parameter.type().equals(PARAMETERS.get(i).type())) {
                return Optional.of(fault(
                        parameter.place(),
                        "parameter %s should be '%s', and not '%s'; %s"
                                .formatted(
                                        i + 1,
                                        PARAMETERS.get(i),
                                        new Parameter(parameter.type(), parameter.name()),
                                        WANTED)));
            }
        }
        return given.size() == PARAMETERS.size()
                ? Optional.empty()
                : Optional.of(fault(
                        kernel.place(),
                        "'%s' has %s; %s".formatted(kernel.name(), Counts.of(given.size(), "parameter"), WANTED)));
    }

    private SourceException fault(Place place, String reason) {
        return new SourceException(source().name(), place.line(), place.column(), place.length(), reason);
    }
}
