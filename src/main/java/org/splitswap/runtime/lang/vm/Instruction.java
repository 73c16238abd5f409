package org.splitswap.runtime.lang.vm;

/** One step of a warp. It acts on the active lanes only. */
@FunctionalInterface
interface Instruction {
    void run(Warp warp);

    /** The target of a jump, which is filled in when the generator gets there. */
    final class Label {
        int position;
    }
}
