package org.splitswap.runtime.pipeline.host;

import java.util.Optional;
import org.splitswap.runtime.pipeline.order.Order;

/** A queue as a loop sees it. */
final class LoopQueue {
    final int number;
    final Order.Chain chain;

    /** That of the variable which held it when it was first used. */
    Optional<String> name = Optional.empty();

    Optional<Issued> last = Optional.empty();

    LoopQueue(int number, Order.Chain chain) {
        this.number = number;
        this.chain = chain;
    }

    /** Queues are numbered from 0 in the order of {@code new_queue}. */
    String numbered() {
        return "queue " + number;
    }
}
