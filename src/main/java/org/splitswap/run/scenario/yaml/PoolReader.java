package org.splitswap.run.scenario.yaml;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.Limits;
import org.splitswap.base.Sizes;
import org.splitswap.run.scenario.PoolKey;
import org.splitswap.run.scenario.PoolSpec;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Conventions;
import org.splitswap.runtime.memory.PoolLayout;

/** Reads a scenario's {@code pool}. */
public final class PoolReader {
    private final YamlValue.Section keys;
    private final OptionalLong page;

    private PoolReader(YamlValue value) {
        keys = value.section(Stream.of(PoolKey.values()).map(PoolKey::word).toArray(String[]::new));
        page = powerOfTwo(PoolKey.PAGE, OptionalLong.empty());
    }

    /** Reads the fields of a form. One that is blank is left out. */
    public static PoolSpec parse(Map<PoolKey, String> fields, Consumer<String> notes) {
        String yaml = fields.entrySet().stream()
                .filter(field -> !field.getValue().isBlank())
                .map(field -> field.getKey().word() + ": "
                        + ScenarioWriter.quoted(field.getValue().strip()))
                .collect(Collectors.joining(", ", "{", "}"));
        try {
            return read(Yamls.parse(yaml, "pool", 0, "pool", notes), Optional.empty());
        } catch (BadInputException e) {
            throw new BadInputException(e.reason()); // a form has no lines
        }
    }

    /** With another allocator in place of its own, a pool may have any keys. */
    static PoolSpec read(YamlValue value, Optional<AllocatorKind> instead) {
        PoolReader reader = new PoolReader(value);
        PoolSpec spec = reader.spec();
        if (instead.isEmpty()) {
            reader.requireKeysApply(spec);
        }
        value.check(instead.map(spec::withAllocator).orElse(spec)::layout);
        return spec;
    }

    private PoolSpec spec() {
        Conventions usual = Conventions.USUAL;
        return new PoolSpec(
                size(PoolKey.SIZE),
                powerOfTwo(PoolKey.MIN_BLOCK, page),
                powerOfTwo(PoolKey.MAX_BLOCK, page),
                keys.parse(PoolKey.AUTO_DEFRAG.word(), PoolReader::threshold).orElse(OptionalDouble.empty()),
                keys.parse(PoolKey.ALLOCATOR.word(), AllocatorKind::parse).orElse(AllocatorKind.BUDDY),
                new Conventions(
                        fromZero(PoolKey.HEADER, Limits.POOL_BYTES),
                        size(PoolKey.ALIGN).orElse(usual.align()),
                        fromZero(PoolKey.BASE, Limits.ADDRESS),
                        page,
                        word(PoolKey.FREE_LIST, Conventions.FreeList.class).orElse(usual.freeList()),
                        keys.parse(PoolKey.COALESCE.word(), PipelineReader::yesOrNo)
                                .orElse(usual.coalesce()),
                        get(PoolKey.HOLES).map(this::holes).orElse(usual.holes()),
                        word(PoolKey.KEEP, Conventions.Half.class).orElse(usual.keep())));
    }

    private void requireKeysApply(PoolSpec spec) {
        AllocatorKind allocator = spec.allocator();
        for (PoolKey key : PoolKey.values()) {
            if (get(key).isPresent() && !key.appliesTo(allocator)) {
                throw keys.require(key.word())
                        .fault("'%s' does not apply to the allocator %s; it is for %s"
                                .formatted(
                                        key.word(),
                                        allocator.word(),
                                        Stream.of(AllocatorKind.values())
                                                .filter(key::appliesTo)
                                                .map(AllocatorKind::word)
                                                .collect(Collectors.joining(", "))));
            }
        }
        Conventions.FreeList order = spec.conventions().freeList();
        if (!PoolKey.freeListsOf(allocator).contains(order)) {
            throw keys.require(PoolKey.FREE_LIST.word())
                    .fault(
                            "'free-list: %s' does not apply to the allocator %s, whose lists each hold one size; use address, lifo or fifo"
                                    .formatted(Keywords.of(order), allocator.word()));
        }
    }

    /** A list or, as a textbook has them, sizes with commas between. */
    private List<Long> holes(YamlValue value) {
        List<Long> holes = value.listOrOne("a hole").stream()
                .flatMap(item -> item.parseNoting(this::sizes).stream())
                .toList();
        if (holes.isEmpty()) {
            throw value.fault("holes needs at least one size, as in 'holes: [100K, 500K]'");
        }
        return holes;
    }

    private List<Long> sizes(String text, Consumer<String> notes) {
        List<String> sizes = List.of(text.replaceAll("^\\[|]$", "").split(",\\h+|(?<=\\p{L}),", -1));
        if (sizes.size() == 1 && text.contains(",")) {
            throw new BadInputException(
                    "'" + text
                            + "' could be one hole or several; put a space after each comma that parts two, and leave out any other");
        }
        return sizes.stream().map(size -> Sizes.parse(size, page, notes)).toList();
    }

    private static OptionalDouble threshold(String text) {
        return text.matches("(?i)off|false|no") ? OptionalDouble.empty() : OptionalDouble.of(Counts.parsePercent(text));
    }

    private <E extends Enum<E>> Optional<E> word(PoolKey key, Class<E> type) {
        return keys.parse(key.word(), text -> Keywords.parse(text, key.word(), type));
    }

    private long fromZero(PoolKey key, long most) {
        return keys.parseNoting(key.word(), (text, notes) -> Sizes.parseFromZero(text, most, notes))
                .orElse(0L);
    }

    private OptionalLong size(PoolKey key) {
        return get(key).stream()
                .mapToLong(size -> size.parseNoting((text, notes) -> Sizes.parse(text, page, notes)))
                .findFirst();
    }

    private OptionalLong powerOfTwo(PoolKey key, OptionalLong pageBytes) {
        return get(key).stream()
                .mapToLong(size -> size.parseNoting(
                        (text, notes) -> PoolLayout.requirePowerOfTwo(key.word(), Sizes.parse(text, pageBytes, notes))))
                .findFirst();
    }

    private Optional<YamlValue> get(PoolKey key) {
        return keys.get(key.word());
    }
}
