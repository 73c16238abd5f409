package org.splitswap.runtime.pipeline.host;

import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.exec.Ticket;
import org.splitswap.runtime.pipeline.Call;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.pipeline.order.Order;

/**
 * A command that a loop has issued, which it knows as an event.
 *
 * @param ticket for a present, a promise that the display keeps
 */
record Issued(Ticket ticket, int frame, int set, Order.Place place, Call call) {
    Subject subject() {
        return ticket.subject();
    }

    boolean isOver() {
        return ticket.hasEnded();
    }

    boolean is(Stage stage) {
        return subject() instanceof FrameStage work && work.stage() == stage;
    }
}
