package org.splitswap.run.scenario.yaml;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Limits;
import org.splitswap.run.scenario.launch.ArgumentException;
import org.splitswap.run.scenario.launch.ArgumentSpec;
import org.splitswap.run.scenario.launch.KernelSource;
import org.splitswap.run.scenario.launch.LaunchSizes;
import org.splitswap.run.scenario.launch.LaunchSpec;
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.lang.SourceException;
import org.splitswap.runtime.lang.vm.Warp;
import org.splitswap.runtime.simt.LaunchParameter;

/** Reads a scenario's {@code launch}. */
final class LaunchReader {
    private final YamlValue.Section keys;
    private final DataFolder folder;

    private LaunchReader(YamlValue value, DataFolder folder) {
        keys = value.section(
                "source", "define", "kernel", "global", "local", "warp", "args", "group", "item", "only-group");
        this.folder = folder;
    }

    /** {@code usualSource} stands in where the launch names none. */
    static LaunchSpec read(YamlValue value, DataFolder folder, Optional<KernelSource> usualSource) {
        return new LaunchReader(value, folder).spec(usualSource);
    }

    static KernelSource source(YamlValue value, DataFolder folder) {
        CodeValue code = code(value);
        return code.text()
                .<KernelSource>map(KernelSource.Inline::new)
                .orElseGet(() -> code.<KernelSource>named(
                        folder, KernelSource.BUNDLED, LaunchReader::file, KernelSource.Bundled::new));
    }

    static KernelSource.FromFile file(Path file) {
        return new KernelSource.FromFile(file, CodeValue.textOf(file));
    }

    private LaunchSpec spec(Optional<KernelSource> usualSource) {
        KernelSource source = keys.get("source").isEmpty() && usualSource.isPresent()
                ? usualSource.get()
                : source(keys.require("source"), folder);
        LaunchSpec bare = traced(new LaunchSpec(
                source,
                macros(),
                keys.parse("kernel", name -> name),
                range(),
                Map.of(),
                OptionalInt.empty(),
                OptionalInt.empty(),
                keys.parse("only-group", PipelineReader::yesOrNo).orElse(false)));
        // A saved run opens whatever has become of the language.
        List<LaunchParameter> parameters = folder.mustExist() ? parameters(bare) : List.of();
        Map<String, YamlValue> given = keys.get("args").map(YamlValue::entries).orElse(Map.of());
        Map<String, ArgumentSpec> args = new LinkedHashMap<>();
        given.forEach((name, value) -> args.put(
                name,
                ArgumentReader.read(
                        value,
                        parameters.stream()
                                .filter(parameter -> parameter.name().equals(name))
                                .findFirst())));
        LaunchSpec spec = bare.withArgs(args);
        try {
            if (folder.mustExist()) {
                spec.check();
            }
        } catch (ArgumentException e) {
            throw given.getOrDefault(e.argument(), at("args")).fault(e.reason());
        }
        return spec;
    }

    /** Compiles the source. A mistake in a file keeps its place there. */
    private List<LaunchParameter> parameters(LaunchSpec spec) {
        try {
            return LaunchParameter.of(spec.function());
        } catch (SourceException e) {
            throw spec.source() instanceof KernelSource.FromFile
                            || keys.get("source").isEmpty()
                    ? e
                    : code(at("source")).placed(e, spec.source().text());
        } catch (BadInputException e) {
            throw at("kernel").fault(e.reason());
        }
    }

    private KernelLaunch.Range range() {
        List<Integer> global = keys.require("global").check(() -> LaunchSizes.requireGlobal(sizes(at("global"))));
        List<Integer> local =
                keys.get("local").map(LaunchReader::sizes).orElseGet(() -> LaunchSizes.usualLocal(global));
        int warp = keys.parse("warp", text -> Counts.parse(text, "lanes", 1, Warp.MOST_LANES))
                .orElse(LaunchSizes.USUAL_WARP);
        return at("local").check(() -> LaunchSizes.range(global, local, warp));
    }

    private static List<Integer> sizes(YamlValue value) {
        List<YamlValue> sizes = value.isMapping() ? List.of() : value.listOrOne("a size");
        if (sizes.isEmpty() || sizes.size() > 2) {
            throw value.fault("%s must be one size or, for two dimensions, two in square brackets, such as [16, 16]"
                    .formatted(value.name()));
        }
        return sizes.stream()
                .map(size -> size.parse(text -> {
                    if (text.matches("\\d+\\h*[x×*]\\h*\\d+|\\d+,(\\h+\\d+|\\d{1,2})")) {
                        throw new BadInputException("write two dimensions in square brackets: [%s]"
                                .formatted(text.replaceAll("\\D+", ", ")));
                    }
                    return Counts.parse(text, "work-items", 1, Limits.WORK_ITEMS);
                }))
                .toList();
    }

    private LaunchSpec traced(LaunchSpec spec) {
        KernelLaunch.Range range = spec.range();
        LaunchSpec ofGroup = keys.get("group")
                .map(value -> value.check(
                        () -> spec.withGroup(number(value, range.globalX() / range.localX(), "work-group"))))
                .orElse(spec);
        LaunchSpec ofItem = keys.get("item")
                .map(value -> value.check(() -> spec.withItem(number(value, range.globalX(), "work-item"))))
                .orElse(ofGroup);
        if (keys.get("group").isPresent() && !ofItem.group().equals(ofGroup.group())) {
            throw at("item")
                    .fault("this work-item is in work-group %s, and not in %s; leave 'group' out"
                            .formatted(
                                    ofItem.group().orElseThrow(),
                                    ofGroup.group().orElseThrow()));
        }
        return ofItem;
    }

    /** One number, or [x, y] for the one in that column and row. */
    private static int number(YamlValue value, int rowLength, String noun) {
        List<Integer> ids = value.listOrOne("an id").stream()
                .map(id -> id.parse(text -> {
                    if (!text.matches("\\d[\\d_]{0,11}")) {
                        throw new BadInputException(
                                "'%s' is not the number of a %s; they count from 0".formatted(text, noun));
                    }
                    return Counts.parse(text, noun + "s", 0, Limits.WORK_ITEMS);
                }))
                .toList();
        if (ids.isEmpty() || ids.size() > 2 || (ids.size() == 2 && ids.get(0) >= rowLength)) {
            throw value.fault("%s must be one number, or [x, y] with x below %s".formatted(value.name(), rowLength));
        }
        return ids.size() == 1
                ? ids.get(0)
                : (int) Math.min(Integer.MAX_VALUE, (long) ids.get(1) * rowLength + ids.get(0));
    }

    private Map<String, String> macros() {
        Map<String, String> macros = new LinkedHashMap<>();
        keys.get("define").map(YamlValue::entries).orElse(Map.of()).forEach((name, value) -> {
            String text = value.parse(typed -> typed);
            if (!name.matches("[A-Za-z_]\\w*") || !text.matches("[\\w.+-]+")) {
                throw value.fault("'define' takes names of macros, each with a number or a word, such as {TILE: 8}");
            }
            macros.put(name, text);
        });
        return macros;
    }

    /** A key's value or, for the line of a message, the whole launch. */
    private YamlValue at(String key) {
        return keys.get(key).orElse(keys.whole());
    }

    private static CodeValue code(YamlValue value) {
        return new CodeValue(value, "kernel", KernelSource.ENDING);
    }
}
