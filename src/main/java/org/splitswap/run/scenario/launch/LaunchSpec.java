package org.splitswap.run.scenario.launch;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.Limits;
import org.splitswap.base.Phrases;
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.lang.KernelProgram;
import org.splitswap.runtime.lang.SourceException;
import org.splitswap.runtime.lang.tree.ProgramFunction;
import org.splitswap.runtime.simt.Launch;
import org.splitswap.runtime.simt.LaunchParameter;

/**
 * A scenario's {@code launch}. Making one compiles nothing, so its parts need not fit together until {@link #check}.
 *
 * @param macros defined before the first line
 * @param kernel none for the only one in the source
 * @param args by the parameters' names
 * @param group the work-group that is traced, counted row by row; none for the first that shows a problem
 * @param item a work-item of that group which is to be followed
 * @param onlyGroup whether the other groups are left out of the launch, and the buffers out of its result
 */
public record LaunchSpec(
        KernelSource source,
        Map<String, String> macros,
        Optional<String> kernel,
        KernelLaunch.Range range,
        Map<String, ArgumentSpec> args,
        OptionalInt group,
        OptionalInt item,
        boolean onlyGroup) {
    private static final int USUAL_ITEMS = 64;
    private static final int USUAL_SIDE = 8;
    private static final Pattern SECOND_DIMENSION = Pattern.compile("get_(global|local|group)_id\\s*\\(\\s*1\\s*\\)");

    public LaunchSpec {
        macros = Collections.unmodifiableMap(new LinkedHashMap<>(macros));
        args = Collections.unmodifiableMap(new LinkedHashMap<>(args));
        Objects.checkIndex(group.orElse(0), range.groups());
    }

    /** Of the only kernel in a source. */
    public LaunchSpec(KernelSource source, KernelLaunch.Range range, Map<String, ArgumentSpec> args) {
        this(source, Map.of(), Optional.empty(), range, args, OptionalInt.empty(), OptionalInt.empty(), false);
    }

    /** A small launch of a source's first kernel, with arguments guessed from its signature. */
    public static LaunchSpec usual(KernelSource source) {
        List<Integer> global =
                SECOND_DIMENSION.matcher(source.text()).find() ? List.of(USUAL_SIDE, USUAL_SIDE) : List.of(USUAL_ITEMS);
        return new LaunchSpec(
                        source,
                        LaunchSizes.range(global, LaunchSizes.usualLocal(global), LaunchSizes.USUAL_WARP),
                        Map.of())
                .completed();
    }

    /** The kernels in the source, in order. A source that does not compile is a {@link SourceException}. */
    public List<ProgramFunction> kernels() {
        return KernelProgram.compile(source.source(), macros).kernels();
    }

    /** The kernel that is launched. */
    public ProgramFunction function() {
        List<ProgramFunction> kernels = kernels();
        List<String> names = kernels.stream().map(ProgramFunction::name).toList();
        if (kernels.isEmpty()) {
            throw new SourceException(
                    source.name(),
                    1,
                    1,
                    0,
                    "there is no kernel here; a kernel is a function that starts with '__kernel void'");
        }
        if (kernel.isEmpty() && kernels.size() > 1) {
            throw new BadInputException("the source has %s; choose one, as in 'kernel: %s'"
                    .formatted(Counts.of(names.size(), "kernel") + ", " + Phrases.and(names), names.get(0)));
        }
        String name = kernel.orElse(names.get(0));
        if (!names.contains(name)) {
            throw new BadInputException("the source has no kernel '%s'; %s"
                    .formatted(
                            name,
                            Keywords.nearest(name, names)
                                    .map(near -> "did you mean '" + near + "'?")
                                    .orElse("it has " + Phrases.and(names))));
        }
        return kernels.get(names.indexOf(name));
    }

    /** Refuses what would not run, without making any buffer. */
    public void check() {
        check(function());
    }

    /** With its types and its buffers. */
    public Launch toLaunch() {
        ProgramFunction function = function();
        check(function);
        List<LaunchParameter> parameters = LaunchParameter.of(function);
        return new Launch(
                source.source(),
                macros,
                function.name(),
                range,
                IntStream.range(0, parameters.size())
                        .mapToObj(i -> ArgumentRules.typed(
                                parameters.get(i),
                                requireNonNull(args.get(parameters.get(i).name())),
                                i))
                        .toList());
    }

    /**
     * Made to fit its source, which must compile: the first kernel in place of one that is not there, no argument without
     * a parameter, and a guess for each parameter without an argument that fits.
     */
    public LaunchSpec completed() {
        List<String> names = kernels().stream().map(ProgramFunction::name).toList();
        boolean chosen = kernel.map(names::contains).orElse(false);
        LaunchSpec named = chosen ? this : withKernel(names.size() > 1 ? Optional.of(names.get(0)) : Optional.empty());
        Map<String, ArgumentSpec> fitting = new LinkedHashMap<>();
        for (LaunchParameter parameter : LaunchParameter.of(named.function())) {
            ArgumentSpec given = args.get(parameter.name());
            fitting.put(
                    parameter.name(),
                    given != null && ArgumentRules.fits(parameter, given)
                            ? given
                            : UsualArguments.of(parameter, range));
        }
        return named.withArgs(fitting);
    }

    public LaunchSpec withSource(KernelSource newSource) {
        return new LaunchSpec(newSource, macros, kernel, range, args, group, item, onlyGroup);
    }

    public LaunchSpec withKernel(Optional<String> newKernel) {
        return new LaunchSpec(source, macros, newKernel, range, args, group, item, onlyGroup);
    }

    public LaunchSpec withArgs(Map<String, ArgumentSpec> newArgs) {
        return new LaunchSpec(source, macros, kernel, range, newArgs, group, item, onlyGroup);
    }

    /** It follows the same work-item if that is still there, and otherwise traces the same group or else the last. */
    public LaunchSpec withRange(KernelLaunch.Range newRange) {
        LaunchSpec resized = new LaunchSpec(
                source,
                macros,
                kernel,
                newRange,
                args,
                group.stream()
                        .map(chosen -> Math.min(chosen, newRange.groups() - 1))
                        .findFirst(),
                OptionalInt.empty(),
                onlyGroup);
        return item.isPresent() && item.getAsInt() < newRange.globalX() * newRange.globalY()
                ? resized.withItem(item.getAsInt())
                : resized;
    }

    /** Refuses a group that the launch does not have. */
    public LaunchSpec withGroup(int newGroup) {
        requireAmong(newGroup, range.groups(), "work-group");
        return new LaunchSpec(
                source,
                macros,
                kernel,
                range,
                args,
                OptionalInt.of(newGroup),
                group.equals(OptionalInt.of(newGroup)) ? item : OptionalInt.empty(),
                onlyGroup);
    }

    /** Traces the group of a work-item, given by its global id as one number. */
    public LaunchSpec withItem(int newItem) {
        requireAmong(newItem, range.globalX() * range.globalY(), "work-item");
        return new LaunchSpec(
                source,
                macros,
                kernel,
                range,
                args,
                OptionalInt.of(range.groupOf(newItem)),
                OptionalInt.of(newItem),
                onlyGroup);
    }

    private void check(ProgramFunction function) {
        ArgumentRules.check(
                function.name(),
                LaunchParameter.of(function),
                args,
                onlyGroup ? Limits.GROUP_BUFFER_BYTES : Limits.LAUNCH_BUFFER_BYTES);
    }

    private static void requireAmong(int number, int count, String noun) {
        if (number < 0 || number >= count) {
            throw new BadInputException("there is no %s %s; this launch has %s, counted from 0"
                    .formatted(noun, number, Counts.of(count, noun)));
        }
    }
}
