package org.splitswap.course.exercise.answer;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.splitswap.base.BadInputException;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.launch.ArgumentSpec;
import org.splitswap.run.scenario.launch.KernelSource;
import org.splitswap.run.scenario.launch.LaunchSpec;
import org.splitswap.runtime.lang.tree.ProgramFunction;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.simt.CellType;
import org.splitswap.runtime.simt.Cells;
import org.splitswap.runtime.simt.LaunchArgument;
import org.splitswap.runtime.simt.LaunchParameter;

/**
 * The source of a launch. The host launches it as it does the solution, whose output is the right one.
 *
 * @param name of the solution's kernel
 * @param parameters of the solution's kernel
 * @param signature that kernel's head, as C
 */
public record KernelAnswer(String name, List<LaunchParameter> parameters, String signature) implements AnswerKind {
    /** For a case's launch, which holds the solution. */
    static KernelAnswer of(LaunchSpec launch) {
        ProgramFunction kernel = launch.function();
        return new KernelAnswer(
                kernel.name(),
                LaunchParameter.of(kernel),
                kernel.parameters().stream()
                        .map(parameter -> (parameter.type() + " " + parameter.name()).replace("* ", "*"))
                        .collect(Collectors.joining(", ", kernel.name() + "(", ")")));
    }

    @Override
    public String word() {
        return "kernel";
    }

    @Override
    public String soundness() {
        return "The kernel compiles and runs to its end";
    }

    @Override
    public String idle() {
        return "__kernel void " + signature + " {}";
    }

    @Override
    public Scenario complete(Scenario given, Submission answer) {
        LaunchSpec solution = given.launch().orElseThrow();
        LaunchSpec launch = solution.withKernel(Optional.of(name))
                .withSource(answer.file()
                        .<KernelSource>map(file -> new KernelSource.FromFile(file, answer.text()))
                        .orElse(new KernelSource.Inline(answer.text())));
        List<LaunchParameter> own = Signature.require(this, launch);
        Map<String, ArgumentSpec> args = new LinkedHashMap<>();
        for (int i = 0; i < own.size(); i++) {
            args.put(own.get(i).name(), argument(solution, i, own.get(i).type()));
        }
        return given.withLaunch(launch.withArgs(args));
    }

    /** The same launch is fine with the solution in it. */
    @Override
    public boolean isToBlameFor(BadInputException refusal) {
        return true;
    }

    /** A parameter of another sign gets the same bytes, as it would from a real host. */
    private ArgumentSpec argument(LaunchSpec solution, int position, CellType type) {
        LaunchParameter given = parameters.get(position);
        if (given.type().equals(type) || given.space() == Space.LOCAL) {
            return requireNonNull(solution.args().get(given.name()));
        }
        LaunchArgument made = solution.toLaunch().arguments().get(position);
        Cells cells =
                made instanceof LaunchArgument.Buffer buffer ? buffer.cells() : ((LaunchArgument.Value) made).cell();
        List<Number> numbers = Cells.copyOf(type, cells.bytes()).numbers();
        return numbers.size() == 1 && given.space() == Space.PRIVATE
                ? new ArgumentSpec.Single(numbers.get(0))
                : new ArgumentSpec.Listed(numbers, 1);
    }
}
