package org.splitswap.ui.warp;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Limits;
import org.splitswap.base.Resources;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.launch.ArgumentSpec;
import org.splitswap.run.scenario.launch.KernelSource;
import org.splitswap.run.scenario.launch.LaunchSizes;
import org.splitswap.run.scenario.launch.LaunchSpec;
import org.splitswap.run.scenario.yaml.ArgumentReader;
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.simt.LaunchParameter;
import org.splitswap.ui.model.ScenarioEdits;
import org.splitswap.ui.model.Workbench;

/** Changes to a launch, from what a user has typed. Each makes a new run or else a complaint, and says which. */
public record LaunchEdits(Workbench workbench) {
    /** One warp of a slide's width, with some lanes to spare so that the guard shows. */
    private static final int NEW_ITEMS = 16;

    private static final int NEW_WARP = 8;
    private static final long NEW_COUNT = 13;

    /** Opens a small kernel to start from. */
    public void newKernel() {
        LaunchSpec launch = new LaunchSpec(
                new KernelSource.Inline(Resources.text("/org/splitswap/ui/new-kernel.cl")),
                KernelLaunch.Range.of(NEW_ITEMS, NEW_ITEMS, NEW_WARP),
                Map.of("count", new ArgumentSpec.Single(NEW_COUNT)));
        workbench.open(Scenario.ofLaunch("My kernel", launch.completed()));
    }

    /** Work-groups that do not fit the new size give way to ones that do. */
    public boolean setGlobal(String typed) {
        return change(launch -> {
            List<Integer> global = LaunchSizes.requireGlobal(sizes(typed));
            List<Integer> local = LaunchSizes.local(launch.range());
            boolean fits = local.size() == global.size()
                    && IntStream.range(0, local.size()).allMatch(i -> global.get(i) % local.get(i) == 0);
            return launch.withRange(LaunchSizes.range(
                    global,
                    fits ? local : LaunchSizes.usualLocal(global),
                    launch.range().warp()));
        });
    }

    public boolean setLocal(String typed) {
        return change(launch -> launch.withRange(LaunchSizes.range(
                LaunchSizes.global(launch.range()), sizes(typed), launch.range().warp())));
    }

    public boolean setWarp(int lanes) {
        return change(launch -> launch.withRange(
                LaunchSizes.range(LaunchSizes.global(launch.range()), LaunchSizes.local(launch.range()), lanes)));
    }

    public boolean setGroup(String typed) {
        return change(launch -> launch.withGroup(Counts.parse(typed, "the work-group", 0, Integer.MAX_VALUE)));
    }

    public boolean setKernel(String name) {
        return change(launch -> launch.withKernel(Optional.of(name)));
    }

    /** It is written as in a scenario. */
    public boolean setArgument(String name, String typed) {
        return change(launch -> {
            Map<String, ArgumentSpec> args = new LinkedHashMap<>(launch.args());
            args.put(
                    name,
                    ArgumentReader.parse(
                            typed,
                            LaunchParameter.of(launch.function()).stream()
                                    .filter(parameter -> parameter.name().equals(name))
                                    .findFirst()
                                    .orElseThrow()));
            LaunchSpec changed = launch.withArgs(args);
            changed.check();
            return changed;
        });
    }

    /** "64", or two sizes as in "8, 8", "[8, 8]" or "8 × 8". */
    private static List<Integer> sizes(String typed) {
        List<String> parts =
                List.of(typed.replaceAll("[\\[\\]]", "").strip().split("\\s*[xX×*]\\s*|,\\s+|,(?!\\d{3})|\\s+", -1));
        if (parts.size() > 2) {
            throw new BadInputException("give one size, or two as in 8 × 8");
        }
        return parts.stream()
                .map(part -> Counts.parse(part, "work-items", 1, Limits.WORK_ITEMS))
                .toList();
    }

    private boolean change(UnaryOperator<LaunchSpec> edit) {
        try {
            workbench
                    .scenario()
                    .launch()
                    .map(edit)
                    .ifPresent(launch -> new ScenarioEdits(workbench).setLaunch(launch, Optional.empty()));
            return true;
        } catch (BadInputException e) {
            workbench.notices().complain(e);
            return false;
        }
    }
}
