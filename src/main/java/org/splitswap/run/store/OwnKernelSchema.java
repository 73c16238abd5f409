package org.splitswap.run.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Map;
import java.util.Optional;
import org.splitswap.run.result.MapResult;
import org.splitswap.run.store.json.Fields;
import org.splitswap.runtime.cluster.KernelCheck;
import org.splitswap.runtime.cluster.Labeller;
import org.splitswap.runtime.cluster.OwnKernel;
import org.splitswap.runtime.cluster.OwnLabeller;
import org.splitswap.runtime.pipeline.OwnKernelResult;
import org.splitswap.runtime.pipeline.map.FrameResult;
import org.splitswap.runtime.pipeline.map.KernelTimes;

/**
 * What a saved run keeps of a user's own kernel, whose text is in its scenario. Opening it interprets nothing, so each
 * frame has its labels in full, or names an earlier frame that has the same.
 */
final class OwnKernelSchema {
    private OwnKernelSchema() {}

    static ObjectNode of(OwnKernelResult own, MapResult map) {
        KernelCheck check = own.check();
        return Fields.object()
                .put("function", own.function())
                .put("unwritten", check.unwritten())
                .put("byPlace", check.byPlace())
                .put("statementsPerPoint", check.statementsPerPoint())
                .put("nanos", own.times().ownNanos())
                .put("polygonsNanos", own.times().polygonsNanos())
                .put("gridNanos", own.times().gridNanos())
                .put("checkedLabels", map.checkedLabels())
                .put("wrongLabels", map.wrongLabels())
                .set("problems", Fields.array(check.problems(), LaunchSchema::of));
    }

    static Labeller labeller(Fields in, OwnKernel kernel) {
        return new OwnLabeller(
                kernel,
                in.text("function"),
                Optional.of(new KernelCheck(
                        in.list("problems", LaunchSchema::problem),
                        in.count("unwritten"),
                        in.flag("byPlace"),
                        in.real("statementsPerPoint"))));
    }

    static KernelTimes times(Fields in) {
        return new KernelTimes(in.whole("nanos"), in.whole("polygonsNanos"), in.whole("gridNanos"));
    }

    /** {@code written} has the frame under which each set of labels is stored. */
    static void putLabels(int frame, IntBuffer labels, Map<IntBuffer, Integer> written, ObjectNode out) {
        Integer earlier = written.putIfAbsent(labels, frame);
        if (earlier != null) {
            out.put("labelsOf", earlier);
            return;
        }
        ByteBuffer bytes = ByteBuffer.allocate(labels.capacity() * Integer.BYTES);
        bytes.asIntBuffer().put(0, labels, 0, labels.capacity());
        out.put("labels", bytes.array());
    }

    static Optional<IntBuffer> labels(Fields in, int size, Map<Integer, FrameResult> earlier) {
        if (in.json().has("labelsOf")) {
            return Optional.ofNullable(earlier.get(in.count("labelsOf"))).flatMap(FrameResult::observed);
        }
        if (!in.json().has("labels")) {
            return Optional.empty();
        }
        int[] labels = new int[size];
        in.bytes("labels").asIntBuffer().get(labels);
        return Optional.of(IntBuffer.wrap(labels));
    }
}
