package org.splitswap.runtime.memory.buddy;

import org.splitswap.runtime.memory.Stretch;

/**
 * What defragmenting and the explanation of a failure ask about a subtree. It is worked out when it is first wanted, so
 * allocating and freeing do not pay for it.
 *
 * @param mergeableSizes a bit for the size of each free block whose neighbour in the tree has nothing reserved in it
 * @param looseBytes the largest subtree with no reserved block in it; defragmenting can free nothing larger
 * @param freeAtStart the free bytes with which it starts
 * @param freeAtEnd those with which it ends
 * @param longestFree the most free bytes that lie side by side, counted from its start
 */
record Survey(
        long mergeableSizes,
        int reservedBlocks,
        long looseBytes,
        long freeAtStart,
        long freeAtEnd,
        Stretch longestFree) {
    /** Of a node that has so many addresses. */
    static Survey of(Node node, long size) {
        if (!(node instanceof Node.Pair pair)) {
            boolean reserved = node instanceof Node.Taken taken && taken.block.reserved();
            return new Survey(
                    0,
                    reserved ? 1 : 0,
                    reserved || node instanceof Node.Beyond ? 0 : size,
                    node.freeBytes,
                    node.freeBytes,
                    new Stretch(0, node.freeBytes));
        }
        Survey known = pair.survey;
        if (known == null) {
            known = ofHalves(pair, size / 2);
            pair.survey = known;
        }
        return known;
    }

    private static Survey ofHalves(Node.Pair pair, long half) {
        Survey lower = of(pair.lower, half);
        Survey upper = of(pair.upper, half);
        int reserved = lower.reservedBlocks + upper.reservedBlocks;
        Stretch middle = new Stretch(half - lower.freeAtEnd, lower.freeAtEnd + upper.freeAtStart);
        Stretch above = new Stretch(half + upper.longestFree.offset(), upper.longestFree.size());
        return new Survey(
                mergeable(pair.lower, lower, upper) | mergeable(pair.upper, upper, lower),
                reserved,
                reserved == 0 ? lower.looseBytes + upper.looseBytes : Math.max(lower.looseBytes, upper.looseBytes),
                lower.freeAtStart == half ? half + upper.freeAtStart : lower.freeAtStart,
                upper.freeAtEnd == half ? half + lower.freeAtEnd : upper.freeAtEnd,
                longer(longer(lower.longestFree, middle), above));
    }

    private static long mergeable(Node half, Survey own, Survey other) {
        return half instanceof Node.Free && other.reservedBlocks == 0 ? half.freeSizes : own.mergeableSizes;
    }

    /** The first on a tie. */
    private static Stretch longer(Stretch first, Stretch second) {
        return second.size() > first.size() ? second : first;
    }
}
