package org.splitswap.runtime.lang.vm;

import java.util.List;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.tree.Expr;

/** Why a warp has stopped running. */
public sealed interface Pause {
    /** Its entry function has returned. */
    record Finished() implements Pause {}

    /** It waits for the rest of its work-group, which must come to that barrier by the same calls. */
    record AtBarrier(Place place, List<Place> calls) implements Pause {}

    /** It waits for the result of a library call, which it is given with {@link Warp#answer}. */
    final class AtCall implements Pause {
        private final Expr.ExternalCall call;
        private final long[] arguments;

        AtCall(Expr.ExternalCall call, long[] arguments) {
            this.call = call;
            this.arguments = arguments;
        }

        public Expr.ExternalCall call() {
            return call;
        }

        public long argument(int index) {
            return arguments[index];
        }
    }
}
