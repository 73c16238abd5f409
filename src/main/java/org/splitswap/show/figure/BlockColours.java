package org.splitswap.show.figure;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.trace.Search;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.pipeline.BlockRole;
import org.splitswap.runtime.pipeline.SetBlock;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;

/**
 * Which colour of the palette's series each block has.
 *
 * <p>A block keeps one colour from its request until it is freed, through moves and resizes. Whenever no more blocks
 * are live than there are colours, no two of them share one. Each takes the colour of its name if it can, so that an
 * edit to the steps recolours little. A pipeline's blocks have their set's colour, which others then leave alone.
 */
final class BlockColours {
    /** The one output of the {@code shared-buffer} fault, clear of the first six sets. */
    private static final int SHARED_OUTPUT = 6;

    /** Every frame of an animation asks, and the answer takes a walk through the whole trace. */
    private static final Map<Trace<RunState>, BlockColours> KNOWN = Collections.synchronizedMap(new WeakHashMap<>());

    /** The events from a block's request until it is freed. */
    private static final class Life {
        final String name;
        final int start;
        int end = Integer.MAX_VALUE;
        boolean allocated;
        int colour;

        Life(String name, int start) {
            this.name = name;
            this.start = start;
        }
    }

    /** A name that is freed can be used again, so each has its lives, in order. */
    private final Map<String, List<Life>> byName = new HashMap<>();

    private BlockColours(Run run) {
        List<Life> lives = lives(run);
        lives.forEach(life ->
                byName.computeIfAbsent(life.name, name -> new ArrayList<>()).add(life));
        Set<Integer> ofPipeline = byName.keySet().stream()
                .flatMap(name -> run.scenario().roleOf(name).stream())
                .flatMap(role -> ofRole(role).stream())
                .collect(Collectors.toSet());
        List<Integer> spare = IntStream.range(0, Palette.SERIES)
                .boxed()
                .filter(colour -> ofPipeline.size() == Palette.SERIES || !ofPipeline.contains(colour))
                .toList();
        assign(
                run,
                lives.stream()
                        .filter(life -> run.scenario().roleOf(life.name).isEmpty())
                        .toList(),
                spare);
    }

    /** The colour of the block that has a name at an event or, if there never is one, of the task. */
    static Colour of(Run run, String name, int event, Palette palette) {
        Optional<BlockRole> role = run.scenario().roleOf(name);
        if (role.isPresent()) {
            return ofRole(role.get())
                    .map(palette::series)
                    .orElseGet(() -> palette.background().towards(palette.text(), 0.62));
        }
        List<Life> lives = KNOWN.computeIfAbsent(run.trace(), trace -> new BlockColours(run))
                .byName
                .get(name);
        if (lives == null) {
            return palette.series(ofName(run, name));
        }
        int later = Search.first(lives.size(), index -> lives.get(index).start > event);
        return palette.series(lives.get(Math.max(0, later - 1)).colour);
    }

    /** The index has none: it is grey. */
    private static Optional<Integer> ofRole(BlockRole role) {
        if (role instanceof SetBlock block) {
            return Optional.of(block.set() % Palette.SERIES);
        }
        return role == BlockRole.Shared.OUT ? Optional.of(SHARED_OUTPUT) : Optional.empty();
    }

    /** A letter goes by the alphabet, and other names take the colours in turn. */
    private static int ofName(Run run, String name) {
        return name.length() == 1 ? name.charAt(0) - 'A' : run.nameOrder().getOrDefault(name, 0);
    }

    private static List<Life> lives(Run run) {
        List<Life> lives = new ArrayList<>();
        Map<String, Life> live = new HashMap<>();
        for (int index = 0; index < run.trace().size(); index++) {
            if (!(run.trace().get(index).event() instanceof PoolEvent event)
                    || event.owner().isEmpty()) {
                continue;
            }
            String name = event.owner().get();
            Life life = live.get(name);
            if (life == null && (event instanceof PoolEvent.RoundUp || event instanceof PoolEvent.Allocate)) {
                life = new Life(name, index);
                live.put(name, life);
                lives.add(life);
            }
            if (life != null) {
                life.allocated |= event instanceof PoolEvent.Allocate;
                if ((event instanceof PoolEvent.Free free && !free.outgrown())
                        || (event instanceof PoolEvent.OutOfMemory && !life.allocated)) {
                    life.end = index;
                    live.remove(name);
                }
            }
        }
        return lives;
    }

    /**
     * With every colour taken, a block shares with those that are freed before the pool is next down to a few blocks.
     * There always are such, since those few cannot hold every colour and leave room for this block too.
     */
    private static void assign(Run run, List<Life> lives, List<Integer> colours) {
        BitSet few = eventsWithAtMost(colours.size(), lives, run.trace().size());
        int[] takenUntil = new int[Palette.SERIES];
        int nextFew = -1;
        for (Life life : lives) {
            nextFew = nextFew >= life.start ? nextFew : few.nextSetBit(life.start);
            int crowdEnds = nextFew;
            int own = Math.floorMod(ofName(run, life.name), colours.size());
            List<Integer> inTurn = new ArrayList<>(colours);
            Collections.rotate(inTurn, -own);
            life.colour = Stream.concat(
                            inTurn.stream().filter(colour -> takenUntil[colour] <= life.start),
                            inTurn.stream().filter(colour -> Math.min(life.end, takenUntil[colour]) <= crowdEnds))
                    .findFirst()
                    .orElse(colours.get(own));
            takenUntil[life.colour] = Math.max(takenUntil[life.colour], life.end);
        }
    }

    /** The events after which at most so many blocks are live, and one past the last event. */
    private static BitSet eventsWithAtMost(int most, List<Life> lives, int events) {
        int[] change = new int[events + 1];
        for (Life life : lives) {
            change[life.start]++;
            change[Math.min(events, life.end)]--;
        }
        BitSet few = new BitSet();
        int live = 0;
        for (int event = 0; event <= events; event++) {
            live += change[event];
            few.set(event, live <= most);
        }
        return few;
    }
}
