package org.splitswap.runtime.memory.slab;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.splitswap.runtime.memory.AddressMap;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Patch;
import org.splitswap.runtime.memory.PoolView;

/**
 * One page, cut into objects of one size.
 *
 * @param objects those in use, and the free ones. Those that have never been used are one hole at the end.
 */
public record Slab(Extent page, long objectSize, AddressMap objects) {
    /** The list of its cache that a slab is on. */
    public enum Fill {
        FULL,
        PARTIAL,
        EMPTY
    }

    static Slab empty(Extent page, long objectSize) {
        long bytes = page.size() - new SlabClasses(page.size()).leftOver(objectSize);
        return new Slab(
                page, objectSize, AddressMap.EMPTY.with(AddressMap.Piece.hole(new Extent(page.offset(), bytes))));
    }

    public int capacity() {
        return new SlabClasses(page.size()).objectsPerSlab(objectSize);
    }

    public int inUse() {
        return objects.blockCount();
    }

    public Fill fill() {
        return inUse() == 0 ? Fill.EMPTY : objects.holeCount() == 0 ? Fill.FULL : Fill.PARTIAL;
    }

    /** The place of an object, counting from 0. */
    public Extent object(int index) {
        return new Extent(page.offset() + index * objectSize, objectSize);
    }

    public int indexOf(long address) {
        return (int) ((address - page.offset()) / objectSize);
    }

    /** The lowest free object. The slab must not be full. */
    public Extent firstFree() {
        return new Extent(objects.firstHole(0, objectSize).orElseThrow().offset(), objectSize);
    }

    public Optional<Block> blockAt(long address) {
        return objects.at(address).map(AddressMap.Piece::block);
    }

    /** What is left at the end of the page. Its size may be 0. */
    public Extent leftOver() {
        long end = object(capacity()).offset();
        return new Extent(end, page.end() - end);
    }

    /** The bytes that are in no block, with those left over. */
    public long freeBytes() {
        return page.size() - inUse() * objectSize;
    }

    Slab with(Block block) {
        Extent hole = objects.at(block.offset())
                .filter(AddressMap.Piece::isHole)
                .map(AddressMap.Piece::extent)
                .filter(around -> block.extent().equals(object(indexOf(block.offset()))))
                .orElseThrow(() -> new IllegalArgumentException(block.extent() + " is not a free object"));
        AddressMap changed = objects.with(AddressMap.Piece.of(block));
        if (hole.offset() < block.offset()) {
            changed = changed.with(AddressMap.Piece.hole(new Extent(hole.offset(), block.offset() - hole.offset())));
        }
        if (hole.end() > block.extent().end()) {
            changed = changed.with(AddressMap.Piece.hole(
                    new Extent(block.extent().end(), hole.end() - block.extent().end())));
        }
        return new Slab(page, objectSize, changed);
    }

    Slab without(Block block) {
        if (!block.equals(blockAt(block.offset()).orElse(null))) {
            throw new IllegalArgumentException(block + " is not in use");
        }
        return new Slab(page, objectSize, objects.with(AddressMap.Piece.hole(block.extent())));
    }

    /** See {@link PoolView#patches}. Each free object is a hole of its own, and so is what is left over. */
    public List<Patch> patches(Extent range, long grain) {
        List<Patch> found = new ArrayList<>();
        long stride = Math.max(1, grain / objectSize) * objectSize;
        for (Patch patch : objects.patches(range, grain)) {
            if (!patch.isOneHole()) {
                found.add(patch);
                continue;
            }
            long end = patch.extent().end();
            for (long at = Math.max(
                            patch.extent().offset(),
                            object(indexOf(Math.max(page.offset(), range.offset())))
                                    .offset());
                    at < Math.min(end, range.end());
                    at += stride) {
                long size = Math.min(stride, end - at);
                found.add(new Patch(new Extent(at, size), Optional.empty(), size, (int) (size / objectSize)));
            }
        }
        Extent rest = leftOver();
        if (rest.size() > 0 && rest.offset() < range.end() && rest.end() > range.offset()) {
            found.add(new Patch(rest, Optional.empty(), rest.size(), 1));
        }
        return found;
    }
}
