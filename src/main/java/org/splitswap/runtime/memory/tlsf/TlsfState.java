package org.splitswap.runtime.memory.tlsf;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.memory.AddressMap;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Patch;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.PoolView;

/** A TLSF pool at one instant. {@link #apply} refuses an event that does not suit it. */
public final class TlsfState implements PoolView {
    /** So that remarking on a search never walks a long list. */
    private static final int NEAR_THE_HEAD = 32;

    private final PoolLayout layout;
    /** Blocks and holes, but for what is {@link #unfiled}: that is entered once, when its request or its free is over. */
    private final AddressMap settled;

    private final SegregatedLists lists;
    private final @Nullable Extent unfiled;
    private final long requestedBytes;

    private TlsfState(
            PoolLayout layout,
            AddressMap settled,
            SegregatedLists lists,
            @Nullable Extent unfiled,
            long requestedBytes) {
        this.layout = layout;
        this.settled = settled;
        this.lists = lists;
        this.unfiled = unfiled;
        this.requestedBytes = requestedBytes;
    }

    public static TlsfState empty(PoolLayout layout) {
        return of(layout, List.of(), layout.evenSegments(), Optional.empty());
    }

    /** The pool that has just these blocks and holes, which must tile its segments. */
    public static TlsfState of(PoolLayout layout, List<Block> blocks, List<Extent> filed, Optional<Extent> unfiled) {
        List<AddressMap.Piece> pieces = Stream.concat(
                        blocks.stream().map(AddressMap.Piece::of),
                        Stream.concat(filed.stream(), unfiled.stream()).map(AddressMap.Piece::hole))
                .sorted(Comparator.comparingLong(AddressMap.Piece::offset))
                .toList();
        AddressMap memory = AddressMap.EMPTY;
        long end = 0;
        for (AddressMap.Piece piece : pieces) {
            require(
                    piece.offset() == end
                            && piece.extent().size() > 0
                            && end % layout.maxBlock() + piece.extent().size() <= layout.maxBlock(),
                    piece.extent());
            memory = memory.with(piece);
            end = piece.extent().end();
        }
        require(end == layout.size(), new Extent(0, end));
        SegregatedLists lists = SegregatedLists.empty(layout);
        for (Extent hole : filed) {
            lists = lists.with(hole);
        }
        return new TlsfState(
                layout,
                memory,
                lists,
                unfiled.orElse(null),
                blocks.stream().mapToLong(Block::requested).sum());
    }

    @Override
    public TlsfState apply(PoolEvent event) {
        if (event instanceof TlsfEvent.Search search) {
            require(search.hole().equals(holeFor(search.blockSize())), search);
        } else if (event instanceof TlsfEvent.Split split) {
            require(
                    unfiled == null
                            && isHole(split.extent())
                            && split.blockSize() > 0
                            && split.rest().size() > 0,
                    split);
            return with(settled, lists.without(split.extent()).with(split.rest()), split.front(), 0);
        } else if (event instanceof PoolEvent.Allocate allocate) {
            Block block = allocate.block();
            require(unfiled == null ? isHole(block.extent()) : unfiled.equals(block.extent()), block);
            return with(
                    settled.covering(AddressMap.Piece.of(block)),
                    unfiled == null ? lists.without(block.extent()) : lists,
                    null,
                    block.requested());
        } else if (event instanceof PoolEvent.Free free) {
            require(unfiled == null && isInUse(free.block()), free);
            return with(settled, lists, free.extent(), -free.block().requested());
        } else if (event instanceof TlsfEvent.Merge merge) {
            return merged(merge);
        } else if (event instanceof TlsfEvent.Insert insert) {
            require(insert.extent().equals(unfiled), insert);
            return with(memory(), lists.with(insert.extent()), null, 0);
        } else if (event instanceof PoolEvent.Resize resize) {
            return resized(resize.before(), resize.block());
        }
        return this;
    }

    private TlsfState merged(TlsfEvent.Merge merge) {
        Extent own =
                unfiled().orElseThrow(() -> new IllegalArgumentException("nothing has been freed that could merge"));
        Extent other = merge.neighbour();
        require(
                (other.offset() < own.offset() ? holeBelow(own) : holeAbove(own)).equals(Optional.of(other))
                        && merge.extent().equals(together(own, other)),
                merge);
        return with(settled, lists.without(other), merge.extent(), 0);
    }

    /** A block that grows takes the hole above it. Whatever is left above the block is unfiled. */
    private TlsfState resized(Block before, Block after) {
        Optional<Extent> taken = after.size() > before.size() ? holeAbove(before.extent()) : Optional.empty();
        Extent rest = new Extent(
                after.extent().end(),
                taken.orElse(before.extent()).end() - after.extent().end());
        require(unfiled == null && isInUse(before) && after.offset() == before.offset() && rest.size() >= 0, after);
        return with(
                settled.covering(AddressMap.Piece.of(after)),
                taken.map(lists::without).orElse(lists),
                rest.size() == 0 ? null : rest,
                after.requested() - before.requested());
    }

    public SegregatedLists lists() {
        return lists;
    }

    /** The one hole that is in no list, in the middle of a request or of a free. */
    public Optional<Extent> unfiled() {
        return Optional.ofNullable(unfiled);
    }

    /** The head of the first list in which any hole would hold a block. */
    public Optional<Extent> holeFor(long blockSize) {
        return lists.firstFrom(SizeClass.sureToHold(blockSize))
                .flatMap(found -> lists.list(found).first());
    }

    /** The free neighbour at lower addresses, in the same segment. */
    public Optional<Extent> holeBelow(Extent extent) {
        return extent.offset() % layout.maxBlock() == 0 ? Optional.empty() : holeAt(extent.offset() - 1);
    }

    /** The free neighbour at higher addresses, in the same segment. */
    public Optional<Extent> holeAbove(Extent extent) {
        return extent.end() % layout.maxBlock() == 0 ? Optional.empty() : holeAt(extent.end());
    }

    /** The block or hole that holds an address. */
    public Optional<AddressMap.Piece> at(long address) {
        return memory().at(address);
    }

    /** The lowest hole of at least so many bytes. TLSF itself never looks for it. */
    public Optional<Extent> lowestHole(long bytes) {
        return memory().firstHole(0, bytes);
    }

    /** A hole near the head of a block's own class that would hold it, if the search starts above that class. */
    public Optional<Extent> passedOver(long blockSize) {
        SizeClass own = SizeClass.of(blockSize);
        return own.least() == blockSize
                ? Optional.empty()
                : lists.list(own).first(NEAR_THE_HEAD).stream()
                        .filter(hole -> hole.size() >= blockSize)
                        .findFirst();
    }

    public int holeCount() {
        return memory().holeCount();
    }

    static Extent together(Extent one, Extent other) {
        return new Extent(Math.min(one.offset(), other.offset()), one.size() + other.size());
    }

    @Override
    public PoolLayout layout() {
        return layout;
    }

    @Override
    public long blockSizeFor(long requested) {
        return PoolLayout.roundUp(layout.needs(requested), SizeClass.ALIGNMENT);
    }

    @Override
    public List<Block> blocks() {
        return memory().blocks();
    }

    @Override
    public List<Extent> holes() {
        return memory().holes();
    }

    @Override
    public List<Patch> patches(Extent range, long grain) {
        return memory().patches(range, grain);
    }

    @Override
    public long freeBytes() {
        return memory().freeBytes();
    }

    @Override
    public long requestedBytes() {
        return requestedBytes;
    }

    @Override
    public long largestFree() {
        return memory().largestHole();
    }

    private AddressMap memory() {
        return unfiled == null ? settled : settled.covering(AddressMap.Piece.hole(unfiled));
    }

    private Optional<Extent> holeAt(long address) {
        Optional<Extent> hole = settled.holeAt(address);
        boolean outOfDate = unfiled != null
                && (unfiled.contains(address) || (hole.isPresent() && hole.get().contains(unfiled.offset())));
        return outOfDate ? memory().holeAt(address) : hole;
    }

    private boolean isHole(Extent extent) {
        return extent.equals(holeAt(extent.offset()).orElse(null));
    }

    private boolean isInUse(Block block) {
        return block.equals(
                settled.at(block.offset()).map(AddressMap.Piece::block).orElse(null));
    }

    private TlsfState with(
            AddressMap newMemory, SegregatedLists newLists, @Nullable Extent newUnfiled, long moreRequested) {
        return new TlsfState(layout, newMemory, newLists, newUnfiled, requestedBytes + moreRequested);
    }

    private static void require(boolean suits, Object what) {
        if (!suits) {
            throw new IllegalArgumentException(what + " does not suit the pool");
        }
    }
}
