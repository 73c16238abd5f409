package org.splitswap.run.scenario.yaml;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.Limits;
import org.splitswap.base.Sizes;
import org.splitswap.base.Times;
import org.splitswap.run.scenario.TaskSpec;
import org.splitswap.run.scenario.TasksSpec;
import org.splitswap.runtime.exec.LaneKind;
import org.splitswap.runtime.sched.GraphTask;
import org.splitswap.runtime.sched.Policy;
import org.splitswap.runtime.sched.SchedulerSettings;
import org.splitswap.runtime.sched.TaskGraph;

/** Reads a scenario's {@code scheduler} and {@code tasks}. */
final class TasksReader {
    private static final int MOST_PRIORITY = 1_000_000;

    private final DataFolder folder;
    private final SchedulerSettings scheduler;
    private final Set<String> reserved;

    /** {@code reserved} names the blocks that the steps leave reserved. */
    TasksReader(DataFolder folder, Optional<YamlValue> scheduler, Set<String> reserved) {
        this.folder = folder;
        this.scheduler = scheduler.map(TasksReader::scheduler).orElse(SchedulerSettings.DEFAULT);
        this.reserved = reserved;
    }

    TasksSpec read(YamlValue value) {
        List<YamlValue> items = value.list("a task");
        if (items.isEmpty()) {
            throw value.fault("tasks needs at least one task");
        }
        List<TaskSpec> tasks = items.stream().map(this::task).toList();
        try {
            new TaskGraph(tasks.stream().map(TaskSpec::node).toList()); // only to check it
        } catch (TaskGraph.InvalidException e) {
            throw items.get(e.task()).fault(String.valueOf(e.getMessage()));
        }
        return new TasksSpec(scheduler, tasks);
    }

    private static SchedulerSettings scheduler(YamlValue value) {
        YamlValue.Section keys = value.section("policy", "streams", "workers");
        SchedulerSettings usual = SchedulerSettings.DEFAULT;
        return new SchedulerSettings(
                keys.parse("policy", text -> Keywords.parse(text, "policy", Policy.class))
                        .orElse(usual.policy()),
                keys.parse("streams", text -> Counts.parse(text, "streams", 0, Limits.LANES))
                        .orElse(usual.streams()),
                keys.parse("workers", text -> Counts.parse(text, "workers", 0, Limits.LANES))
                        .orElse(usual.workers()));
    }

    private TaskSpec task(YamlValue value) {
        YamlValue.Section keys =
                value.section("name", "device", "time", "cluster", "memory", "after", "priority", "fails", "retries");
        String name = keys.require("name").parse(TasksReader::name);
        if (keys.get("time").isPresent() == keys.get("cluster").isPresent()) {
            throw value.fault(name + " needs either a 'time' or a 'cluster'");
        }
        GraphTask node = new GraphTask(
                name,
                times(keys, name),
                keys.parseNoting("memory", this::need).orElse(new GraphTask.NoMemory()),
                keys.get("after").stream()
                        .flatMap(after -> after.listOrOne("a task's name").stream())
                        .map(before -> before.parse(TasksReader::name))
                        .toList(),
                keys.parse("priority", text -> Counts.parse(text, "priority points", -MOST_PRIORITY, MOST_PRIORITY))
                        .orElse(0),
                keys.parse("retries", text -> Counts.parse(text, "retries", 0, Limits.RETRIES))
                        .orElse(0));
        return new TaskSpec(
                node,
                keys.get("cluster").map(cluster -> PipelineReader.cluster(cluster, folder)),
                keys.parse("fails", text -> Counts.parse(text, "failing tries", 0, Integer.MAX_VALUE))
                        .orElse(0));
    }

    /** A time for each kind of lane that the task allows and the scheduler has. */
    private Map<LaneKind, Long> times(YamlValue.Section keys, String name) {
        Optional<String> device =
                keys.parse("device", text -> Keywords.match(text, "device", List.of("cpu", "gpu", "any")));
        Optional<YamlValue.Section> byKind =
                keys.get("time").filter(YamlValue::isMapping).map(time -> time.section("cpu", "gpu"));
        long common = byKind.isPresent()
                ? 0
                : keys.<Long>parseNoting("time", Times::parse).orElse(0L);
        Map<LaneKind, Long> times = new EnumMap<>(LaneKind.class);
        for (LaneKind kind : LaneKind.values()) {
            String word = Keywords.of(kind);
            boolean allowed = device.map(chosen -> chosen.equals("any") || chosen.equals(word))
                    .orElse(byKind.map(section -> section.get(word).isPresent()).orElse(true));
            if (allowed && (kind == LaneKind.GPU ? scheduler.streams() : scheduler.workers()) > 0) {
                times.put(
                        kind,
                        byKind.map(section -> section.require(word).<Long>parseNoting(Times::parse))
                                .orElse(common));
            }
        }
        if (times.isEmpty()) {
            throw keys.whole().fault("the scheduler has no stream or worker that %s can run on".formatted(name));
        }
        return times;
    }

    private GraphTask.Need need(String text, Consumer<String> notes) {
        if (reserved.contains(text)) {
            return new GraphTask.Reserved(text);
        }
        if (Character.isLetter(text.isEmpty() ? ' ' : text.charAt(0))) {
            throw new BadInputException(
                    "'%s' is neither a size nor a block that the steps leave reserved".formatted(text));
        }
        return new GraphTask.FromPool(Sizes.parse(text, notes));
    }

    private static String name(String text) {
        if (text.isEmpty()) {
            throw new BadInputException("a task's name cannot be empty");
        }
        return text.replaceAll("\\s+", " ");
    }
}
