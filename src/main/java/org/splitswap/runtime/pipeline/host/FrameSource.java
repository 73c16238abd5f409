package org.splitswap.runtime.pipeline.host;

import java.util.function.DoubleConsumer;
import java.util.function.IntFunction;
import org.splitswap.runtime.cluster.Pan;

/** Whoever wants the frames: a scenario with so many, or a user who is watching. The coordinator calls it. */
public interface FrameSource {
    /** Whether a frame with this number is to be asked for. Once false, it must stay false. */
    boolean wants(int frame);

    Pan panOf(int frame);

    /** A frame is on screen, at this time of the run. */
    void drawn(int frame, long timeNanos);

    /** So many frames, on the usual path or none. */
    static FrameSource counted(int frames, IntFunction<Pan> pans, DoubleConsumer progress) {
        return new FrameSource() {
            @Override
            public boolean wants(int frame) {
                return frame < frames;
            }

            @Override
            public Pan panOf(int frame) {
                return pans.apply(frame);
            }

            @Override
            public void drawn(int frame, long timeNanos) {
                progress.accept((frame + 1.0) / frames);
            }
        };
    }
}
