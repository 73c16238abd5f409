package org.splitswap.runtime.memory.fit;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.splitswap.runtime.memory.Extent;

/**
 * The free list. It is immutable, and behaves as the linked list of a textbook does, but nothing here walks it.
 */
public sealed interface HoleList permits AddressedHoles, LinkedHoles {
    int size();

    /** The hole at a place in the list, from 0. */
    Extent get(int index);

    /** The place in the list of the lowest hole that ends above an address; 0 if there is none. */
    int indexAt(long address);

    /** The first hole that has so many bytes, from the place {@link #indexAt} an address on, and then from the head. */
    Optional<Extent> firstWith(long bytes, long address);

    default List<Extent> all() {
        return IntStream.range(0, size()).mapToObj(this::get).toList();
    }
}
