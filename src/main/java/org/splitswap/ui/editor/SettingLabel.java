package org.splitswap.ui.editor;

import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import org.splitswap.base.Phrases;
import org.splitswap.run.scenario.PoolKey;
import org.splitswap.ui.control.Controls;

/** The label of a setting in the sidebar. It says what the setting is on hover, and so does its control on focus. */
final class SettingLabel {
    private SettingLabel() {}

    static Label of(String name, Control control) {
        return of(name, meaningOf(name), control);
    }

    static Label of(PoolKey key, Control control) {
        return of(Phrases.capitalised(key.word()), meaningOf(key), control);
    }

    static Label of(String name, String meaning, Control control) {
        Label label = new Label(name);
        label.setLabelFor(control);
        label.setMinWidth(Region.USE_PREF_SIZE);
        label.setTooltip(Controls.tooltip(meaning));
        Controls.explainOnFocus(control, label.getTooltip());
        control.setMaxWidth(Double.MAX_VALUE);
        GridPane.setHgrow(control, Priority.ALWAYS);
        return label;
    }

    private static String meaningOf(String name) {
        return switch (name) {
            case "Device" ->
                "What runs the work. Automatic takes a GPU if there is one, else an OpenCL CPU device, else the model, whose times are made up for teaching.";
            case "Allocator" -> "The rule by which the pool chooses where each block goes.";
            case "Sets" ->
                "How many sets of buffers the frames take turns in. Two is double buffering, and three is triple buffering.";
            case "Points" -> "How many points each frame labels.";
            case "Kernel" -> "The function that the device runs to label each point.";
            case "Policy" -> "The rule by which the scheduler picks the next task, and its lane.";
            case "Program" ->
                "The host loop: the C function that issues every frame's commands. The usual loop follows the settings below.";
            case "Fault" -> "A well-known mistake to put into the loop, so as to see its symptom.";
            case "Buffers" ->
                "Whether buffers are kept from frame to frame, or taken anew for each, from the pool or from the driver.";
            case "Staging" ->
                "The host memory that transfers start from and end in. A device can transfer pinned memory directly; pageable memory is copied once more.";
            case "Read back" ->
                "Whether every label comes back from the device, or only a small picture that the device has drawn.";
            case "Upload" -> "Whether the points go to the device for every frame, or go once and stay there.";
            case "Chunks" ->
                "In how many parts a frame is sent, so that one part's transfer can overlap another's kernel.";
            case "Copy engines" -> "With one, uploads and readbacks take turns. With two, they can run at once.";
            case "Interval" ->
                "How often a new frame is asked for. With none, the next is asked for as soon as a set is free.";
            case "When busy" -> "What happens to a frame that is asked for while no set is free.";
            case "Display" ->
                "How many times a second a simulated screen refreshes. With none, a frame is finished once it is drawn.";
            case "Mode" ->
                "Which frame a refresh shows: the oldest that waits (fifo) or the newest (mailbox). Immediate does not wait for a refresh, and tears.";
            default -> throw new IllegalArgumentException(name);
        };
    }

    private static String meaningOf(PoolKey key) {
        return switch (key) {
            case ALLOCATOR -> meaningOf("Allocator");
            case SIZE -> "All the memory that the pool has to share out.";
            case HOLES ->
                "The free sizes to start with, in the order of their addresses, with used memory between them.";
            case MIN_BLOCK -> "The smallest block. A smaller request gets one of this size.";
            case MAX_BLOCK -> "The largest block. A larger pool is several such blocks, which never merge.";
            case FREE_LIST -> "The order in which free blocks are kept, and so searched.";
            case COALESCE -> "Whether free neighbours join into one hole.";
            case KEEP -> "Which half of a split goes on to serve the request.";
            case HEADER ->
                "The bytes that each block needs for the allocator's own notes, on top of what was asked for.";
            case ALIGN -> "Each request is rounded up to a multiple of this.";
            case BASE -> "The address at which the pool starts.";
            case PAGE -> "The size of a page. With one, sizes can be typed in pages, and are shown so.";
            case AUTO_DEFRAG -> "The share of fragmentation past which the pool compacts itself.";
        };
    }
}
