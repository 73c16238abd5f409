package org.splitswap.runtime.pipeline.host;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.splitswap.runtime.device.Buffer;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.pipeline.Part;
import org.splitswap.runtime.pipeline.SetBlock;
import org.splitswap.runtime.pipeline.order.HazardChecker;

/** A buffer as a loop sees it: an input or an output on the device, or a staging on the host. */
final class LoopBuffer {
    static final int NO_SET = -1;

    /** What a buffer is for. */
    enum Kind {
        INPUT("in", "an input"),
        OUTPUT("out", "an output"),
        STAGING("staging", "a staging");

        final String word;
        final String noun;

        Kind(String word, String noun) {
            this.word = word;
            this.noun = noun;
        }
    }

    /** What a {@code buffer} variable holds: all of a buffer, or a part. */
    record View(LoopBuffer buffer, Part part) {
        String name() {
            return part.isWhole() ? buffer.name : "%s part %s of %s".formatted(buffer.name, part.index(), part.count());
        }
    }

    /** Where the counts of some labels lie: with a set's buffer on the device, and in that part's own memory. */
    record Counted(Part part, LoopBuffer with) {}

    final Kind kind;
    final int set;
    final String name;
    final HazardChecker.History history;
    final Map<Part, Integer> handles = new HashMap<>();

    /** Its memory on the device, from the pool or from the driver. Both are empty once it has been given back. */
    final Map<SetBlock.Part, Handle> blocks = new EnumMap<>(SetBlock.Part.class);

    final Map<SetBlock.Part, Buffer> fromDriver = new EnumMap<>(SetBlock.Part.class);

    /** The sub-buffers of memory from the driver. The pool keeps those of its own blocks. */
    final Map<Part, Buffer> driverParts = new LinkedHashMap<>();

    /** The counts that go with the labels which it holds. No two parts overlap. */
    List<Counted> counted = List.of();

    /** The commands in flight that use it. Its memory stays while there are any, whatever the loop says. */
    int users;

    boolean used;
    boolean givenBack;
    OptionalInt releasedAtLine = OptionalInt.empty();

    /** For a staging, the last render or present that was given it. */
    Optional<Issued> holder = Optional.empty();

    LoopBuffer(Kind kind, int set, boolean shared) {
        this.kind = kind;
        this.set = set;
        name = (shared ? "shared" : SetBlock.letter(set)) + "-" + kind.word;
        history = new HazardChecker.History(name);
    }

    /** New labels have been put in a part, with these counts. */
    void recount(Part part, List<Counted> fresh) {
        counted = part.isWhole()
                ? fresh
                : Stream.concat(counted.stream().filter(old -> !old.part().overlaps(part)), fresh.stream())
                        .toList();
    }
}
