package org.splitswap.runtime.memory;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A persistent map, sorted by keys that are not negative. It is a Patricia tree: each branch tests the highest bit in which
 * its keys differ, so it needs no balancing. An entry may have a weight, and weights are summed over any range of keys.
 *
 * @param <V> the values
 */
public final class LongMap<V> {
    /** Of a leaf, its key. Of a branch, the least key that its upper side could have. */
    private final long key;

    private final int size;
    private final long weight;
    private final @Nullable V value;
    private final @Nullable LongMap<V> lower;
    private final @Nullable LongMap<V> upper;

    private LongMap(long key, @Nullable V value, long weight) {
        this.key = key;
        this.value = value;
        this.weight = weight;
        size = value == null ? 0 : 1;
        lower = null;
        upper = null;
    }

    private LongMap(LongMap<V> lower, long key, LongMap<V> upper) {
        this.key = key;
        this.lower = lower;
        this.upper = upper;
        size = lower.size + upper.size;
        weight = lower.weight + upper.weight;
        value = null;
    }

    /** A branch with one side exchanged. It adjusts the old sums, since in a large map the other side is far from the cache. */
    private LongMap(LongMap<V> old, LongMap<V> side, LongMap<V> newSide) {
        boolean below = side.key < old.key;
        key = old.key;
        lower = below ? newSide : old.lower;
        upper = below ? old.upper : newSide;
        size = old.size + newSide.size - side.size;
        weight = old.weight + newSide.weight - side.weight;
        value = null;
    }

    public static <V> LongMap<V> empty() {
        return new LongMap<V>(0, null, 0);
    }

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public Optional<V> get(long wanted) {
        if (lower != null && upper != null) {
            return (wanted < key ? lower : upper).get(wanted);
        }
        return wanted == key ? Optional.ofNullable(value) : Optional.empty();
    }

    public LongMap<V> with(long newKey, V newValue) {
        return with(newKey, newValue, 0);
    }

    public LongMap<V> with(long newKey, V newValue, long newWeight) {
        long differing = Long.highestOneBit(newKey ^ key);
        if (lower != null && upper != null && differing <= Long.lowestOneBit(key)) {
            LongMap<V> side = newKey < key ? lower : upper;
            return new LongMap<>(this, side, side.with(newKey, newValue, newWeight));
        }
        LongMap<V> leaf = new LongMap<>(newKey, newValue, newWeight);
        if (isEmpty() || differing == 0) {
            return leaf;
        }
        return newKey < key
                ? new LongMap<>(leaf, key & -differing, this)
                : new LongMap<>(this, newKey & -differing, leaf);
    }

    /** Without a key, which must be there. */
    public LongMap<V> without(long oldKey) {
        if (lower == null || upper == null) {
            if (isEmpty() || oldKey != key) {
                throw new IllegalArgumentException("nothing is listed at " + oldKey);
            }
            return empty();
        }
        LongMap<V> side = oldKey < key ? lower : upper;
        LongMap<V> rest = side.without(oldKey);
        if (rest.isEmpty()) {
            return oldKey < key ? upper : lower;
        }
        return new LongMap<>(this, side, rest);
    }

    /** The value of the least key. */
    public Optional<V> first() {
        return lower == null ? Optional.ofNullable(value) : lower.first();
    }

    /** The values of the least keys, in order. */
    public List<V> first(int most) {
        List<V> found = new ArrayList<>();
        collect(found, most);
        return found;
    }

    public List<V> values() {
        return first(size);
    }

    /** The sum of the weights of all keys below one. */
    public long weightBelow(long limit) {
        if (lower == null || upper == null) {
            return key < limit ? weight : 0;
        }
        return limit < key ? lower.weightBelow(limit) : lower.weight + upper.weightBelow(limit);
    }

    private void collect(List<V> found, int most) {
        if (found.size() < most && value != null) {
            found.add(value);
        } else if (found.size() < most && lower != null && upper != null) {
            lower.collect(found, most);
            upper.collect(found, most);
        }
    }
}
