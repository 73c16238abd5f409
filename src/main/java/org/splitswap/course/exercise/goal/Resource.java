package org.splitswap.course.exercise.goal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.trace.Entry;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.pipeline.BlockRole;
import org.splitswap.runtime.pipeline.Call;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.SetBlock;

/** What a host loop makes and an exercise can ration. These are facts that only a goal can name. */
enum Resource {
    INPUTS("input"),
    OUTPUTS("output"),
    STAGINGS("staging buffer"),
    /** Whichever of the three kinds there are most of. */
    BUFFERS("buffer"),
    QUEUES("queue");

    /** What was counted, and the events at which there were first one, two, three… of them. */
    record Tally(Resource of, List<Integer> rises) {
        String words() {
            return Counts.of(rises.size(), of.noun);
        }
    }

    private final String noun;

    Resource(String noun) {
        this.noun = noun;
    }

    static Optional<Resource> named(String word) {
        return Stream.of(values())
                .filter(resource -> Keywords.of(resource).equals(word))
                .findFirst();
    }

    String amount(long count) {
        return this == BUFFERS ? count + " of each kind of buffer" : Counts.of(count, noun);
    }

    /**
     * The most that there were at a time. Buffers that exist at once have different names, wherever they come from. One from the pool
     * counts until it is freed, and any other from its first use on.
     */
    Tally in(Run run) {
        if (this == BUFFERS) {
            return Stream.of(INPUTS, OUTPUTS, STAGINGS)
                    .map(kind -> kind.in(run))
                    .max(Comparator.comparingInt(tally -> tally.rises().size()))
                    .orElseThrow();
        }
        Set<String> live = new HashSet<>();
        List<Integer> rises = new ArrayList<>();
        for (int index = 0; index < run.trace().size(); index++) {
            Entry entry = run.trace().get(index);
            if (entry.event() instanceof TaskEvent.Start start && start.subject() instanceof FrameStage command) {
                usedBy(command, Call.of(entry).orElseThrow().buffers()).ifPresent(live::add);
            } else if (entry.event() instanceof PoolEvent.Allocate taken
                    && run.scenario()
                            .roleOf(taken.block().name())
                            .filter(this::isRole)
                            .isPresent()) {
                live.add(taken.block().name());
            } else if (entry.event() instanceof PoolEvent.Free freed) {
                live.remove(freed.block().name());
            }
            if (live.size() > rises.size()) {
                rises.add(index);
            }
        }
        return new Tally(this, List.copyOf(rises));
    }

    private boolean isRole(BlockRole role) {
        return role instanceof SetBlock block
                ? (this == INPUTS && block.part() == SetBlock.Part.IN)
                        || (this == OUTPUTS && block.part() == SetBlock.Part.OUT)
                : this == OUTPUTS && role == BlockRole.Shared.OUT;
    }

    private Optional<String> usedBy(FrameStage command, List<String> buffers) {
        if (this == QUEUES) {
            return command.queue() == FrameStage.NO_QUEUE
                    ? Optional.empty()
                    : Optional.of(Integer.toString(command.queue()));
        }
        List<Resource> kinds =
                switch (command.stage()) {
                    case UPLOAD -> List.of(INPUTS);
                    case COMPUTE -> List.of(INPUTS, OUTPUTS);
                    case READBACK -> List.of(OUTPUTS, STAGINGS);
                    case RENDER -> List.of(STAGINGS);
                };
        return kinds.contains(this) ? Optional.of(buffers.get(kinds.indexOf(this))) : Optional.empty();
    }
}
