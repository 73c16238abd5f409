package org.splitswap.scenario;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Limits;
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;
import org.splitswap.pool.PoolLayout;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads and checks a scenario. Every refusal names its file, line and cause. */
public final class ScenarioReader {
    private ScenarioReader() {}

    public static Scenario read(Path file) {
        return parse(text(file), file);
    }

    public static String text(Path file) {
        try (Reader reader = new UnicodeReader(Limits.open(file, Limits.SCENARIO_BYTES))) {
            StringWriter text = new StringWriter();
            reader.transferTo(text);
            return text.toString();
        } catch (CharacterCodingException e) {
            throw BadInputException.at(file.toString(), 0, "this is not UTF-8 text; save it as UTF-8");
        } catch (IOException e) {
            throw BadInputException.of(file, e);
        }
    }

    /** Reads text as if it stood in {@code file}, beside which its data files lie. */
    public static Scenario parse(String text, Path file) {
        return scenario(Yamls.parse(text, file.toString()), file);
    }

    private static Scenario scenario(Value root, Path file) {
        Value.Section top = root.section("title", "pool", "steps", "pipeline", "scheduler", "tasks");
        if (Stream.of("steps", "pipeline", "tasks").allMatch(key -> top.get(key).isEmpty())) {
            throw root.fault("a scenario needs 'steps', 'pipeline' or 'tasks'");
        }
        if (top.get("pipeline").isPresent() && top.get("tasks").isPresent()) {
            throw top.require("tasks").fault("a scenario has 'pipeline' or 'tasks', not both");
        }
        if (top.get("scheduler").isPresent() && top.get("tasks").isEmpty()) {
            throw top.require("scheduler").fault("a scheduler needs 'tasks'");
        }
        String fileName = String.valueOf(file.getFileName()).replaceFirst("\\.[^.]*$", "");
        PoolSpec pool = top.get("pool").map(ScenarioReader::pool).orElse(PoolSpec.DEFAULT);
        Script script = pool.dryRun();
        List<Operation> steps =
                top.get("steps").map(lines -> steps(lines, pool, script)).orElse(List.of());
        return new Scenario(
                file.toString(),
                top.parse("title", text -> text.replaceAll("\\s+", " ")).orElse(fileName),
                pool,
                steps,
                top.get("pipeline").map(pipeline -> PipelineReader.pipeline(pipeline, file)),
                top.get("tasks")
                        .map(tasks -> new TasksReader(file, top.get("scheduler"), script.reserved()).read(tasks)));
    }

    private static PoolSpec pool(Value value) {
        Value.Section pool = value.section("size", "min-block", "max-block", "auto-defrag");
        PoolSpec spec = new PoolSpec(
                size(pool.get("size")),
                blockSize(pool.get("min-block")),
                blockSize(pool.get("max-block")),
                pool.parse("auto-defrag", ScenarioReader::threshold).orElse(OptionalDouble.empty()));
        value.check(spec::layout);
        return spec;
    }

    private static OptionalDouble threshold(String text) {
        return text.matches("(?i)off|false|no") ? OptionalDouble.empty() : OptionalDouble.of(Counts.parsePercent(text));
    }

    private static OptionalLong size(Optional<Value> value) {
        return value.stream().mapToLong(size -> size.parse(Sizes::parse)).findFirst();
    }

    private static OptionalLong blockSize(Optional<Value> value) {
        return value.stream()
                .mapToLong(size -> size.parse(text -> PoolLayout.requirePowerOfTwo(size.name(), Sizes.parse(text))))
                .findFirst();
    }

    private static List<Operation> steps(Value value, PoolSpec pool, Script script) {
        if (pool.size().isEmpty()) {
            throw value.fault("steps need a pool with a size, such as 'pool: {size: 1M}'");
        }
        List<Value> lines = value.list("a step");
        if (lines.size() > Limits.POOL_OPERATIONS) {
            throw value.fault("this is past the limit of " + Counts.of(Limits.POOL_OPERATIONS, "pool operation"));
        }

        return lines.stream()
                .map(line -> line.parse(text -> {
                    Progress.stopIfCancelled();
                    Operation operation = Operation.parse(text);
                    script.perform(operation);
                    return operation;
                }))
                .toList();
    }
}
