package org.splitswap.runtime.pipeline.host;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.splitswap.runtime.cluster.Pan;

/** What the commands of one frame must agree on. Only the newest frames are remembered. */
final class OpenFrames {
    /** Far more than can be in flight. */
    private static final int MOST = 4096;

    /** One frame. */
    static final class Frame {
        final int number;
        final Pan pan;

        /** The sets in which it has had a command. */
        final BitSet sets = new BitSet();

        int lastSet = LoopBuffer.NO_SET;
        Optional<Issued> render = Optional.empty();

        private Frame(int number, Pan pan) {
            this.number = number;
            this.pan = pan;
        }
    }

    private final FrameSource source;
    private final Map<Integer, Frame> frames = new LinkedHashMap<>();

    OpenFrames(FrameSource source) {
        this.source = source;
    }

    /** Whether a frame is under way, or may begin. */
    boolean isWanted(int number) {
        return frames.containsKey(number) || source.wants(number);
    }

    Frame get(int number) {
        if (frames.size() > MOST) {
            frames.remove(frames.keySet().iterator().next());
        }
        return frames.computeIfAbsent(number, absent -> new Frame(number, source.panOf(number)));
    }
}
