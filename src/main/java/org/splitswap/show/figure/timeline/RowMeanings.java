package org.splitswap.show.figure.timeline;

import java.util.Optional;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.pipeline.SetBlock;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.show.figure.Rows;

/** What each row of the timeline is, for someone who has never seen one. */
final class RowMeanings {
    static final String HOST =
            "The program's own thread on the CPU. It issues commands, and is blocked while it waits for one to end.";
    static final String TROUBLE =
            "A mark for each thing that went wrong, such as a race or a torn frame. Click one to go there.";
    static final String GAPS =
            "The time from one finished frame to the next. Its mean is the period. What lies past the budget is coloured: that frame is late.";
    static final String WAITING = "Frames that have been drawn, and wait for the screen to show them.";
    static final String OVERVIEW =
            "The whole run from end to end. The blue frame is the part that is shown above; drag it to move there.";

    private RowMeanings() {}

    static String ofSet(int set) {
        return "Buffer set %s: the memory for one frame. It is the back set (outlined) while the device fills it, and the front set (filled) while the host draws from it."
                .formatted(SetBlock.letter(set));
    }

    static String ofLane(LaneRows.Row row, LaneRows lanes, Run run) {
        if (run.ring().isEmpty()) {
            return row.name()
                    + " is a lane: it does one piece of work at a time. Time runs to the right, and a pale bar is still to come.";
        }
        boolean byStage = lanes.by() == Rows.STAGE || row.stage().equals(Optional.of(Stage.RENDER));
        String what = byStage
                ? row.stage().map(RowMeanings::ofStage).orElse("Work that belongs to no frame, such as moving a block.")
                : lanes.by() == Rows.QUEUE
                        ? "A queue, or stream: the device does its commands one after another, in the order of issue."
                        : "An engine: a part of the device that does one command at a time, from whichever queue.";
        return what + (byStage ? " A bar has the colour of its buffer set" : " A bar has the colour of its stage")
                + ", and is pale while it is still to come.";
    }

    private static String ofStage(Stage stage) {
        return switch (stage) {
            case UPLOAD -> "Upload: a frame's points are copied from the host to the device.";
            case COMPUTE -> "Compute: the device runs the kernel that labels each point.";
            case READBACK -> "Readback: the results are copied from the device to the host.";
            case RENDER -> "Render: the host draws the frame from the results.";
        };
    }
}
