package org.splitswap.runtime.pipeline;

import org.splitswap.base.Keywords;

/** The four things that happen to a frame, in order. Each has a lane of its own. */
public enum Stage {
    UPLOAD,
    COMPUTE,
    READBACK,
    RENDER;

    public String lane() {
        return Keywords.of(this);
    }
}
