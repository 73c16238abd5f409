package org.splitswap.runtime.simt.trace;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.lang.debug.LaneSets;
import org.splitswap.runtime.lang.vm.Observer;

/**
 * Finds the updates that the lanes of one warp lose. Warps take turns only at barriers, so in lock-step it takes two
 * lanes of one warp to lose one. The race is reported in any case; this shows what it did.
 */
final class LostUpdates {
    /** An update writes a cell soon after it has read it, so older reads can be forgotten. */
    private static final int PLACES_KEPT = 512;

    private record Address(int region, int offset) {}

    /** Who has read one place. */
    private static final class Readers {
        final Map<Integer, String> read = new HashMap<>();

        /** The lanes whose read another lane has overwritten since. */
        long stale;

        WarpEvent.@Nullable Update last;
    }

    private final Map<Address, Readers> places = new LinkedHashMap<>(PLACES_KEPT, 1, true);

    /** At a barrier. */
    void forget() {
        places.clear();
    }

    /** The first update that an access loses, if it does. */
    Optional<WarpEvent.LostUpdate> after(WarpEvent.Access access) {
        List<WarpEvent.LostUpdate> losses = new ArrayList<>();
        for (Touch touch : access.touches()) {
            Address address = new Address(access.region(), touch.offset());
            Readers readers = places.get(address);
            if (access.kind() == Observer.Access.READ && touch.inside()) {
                read(address, touch);
            } else if (access.kind() == Observer.Access.WRITE && readers != null) {
                write(readers, access, touch).ifPresent(losses::add);
            } else {
                places.remove(address);
            }
        }
        return losses.stream()
                .findFirst()
                .map(first -> new WarpEvent.LostUpdate(
                        first.warp(), first.region(), first.offset(), first.lost(), first.kept(), losses.size()));
    }

    private void read(Address address, Touch touch) {
        Readers readers = places.computeIfAbsent(address, unused -> new Readers());
        readers.read.put(touch.lane(), touch.value());
        readers.stale &= ~(1L << touch.lane());
        if (places.size() > PLACES_KEPT) {
            places.remove(places.keySet().iterator().next());
        }
    }

    private static Optional<WarpEvent.LostUpdate> write(Readers readers, WarpEvent.Access access, Touch touch) {
        String read = readers.read.get(touch.lane());
        WarpEvent.Update earlier = readers.last;
        WarpEvent.Update update = read == null ? null : new WarpEvent.Update(touch.lane(), read, touch.value());
        boolean stale = LaneSets.contains(readers.stale, touch.lane());
        readers.last = update;
        readers.stale = ~(1L << touch.lane());
        return stale && update != null && earlier != null && !earlier.wrote().equals(earlier.read())
                ? Optional.of(
                        new WarpEvent.LostUpdate(access.warp(), access.region(), touch.offset(), earlier, update, 1))
                : Optional.empty();
    }
}
