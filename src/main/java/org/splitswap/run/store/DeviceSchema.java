package org.splitswap.run.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.splitswap.base.Keywords;
import org.splitswap.run.store.json.Fields;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.device.Timings;
import org.splitswap.runtime.simt.Problem;
import org.splitswap.runtime.simt.device.BufferComparison;
import org.splitswap.runtime.simt.device.DeviceOutcome;

/** A device, and what became of a launch on it, in a saved run. */
final class DeviceSchema {
    private DeviceSchema() {}

    static ObjectNode of(DeviceInfo device) {
        return Fields.object()
                .put("name", device.name())
                .put("kind", Keywords.of(device.kind()))
                .put("memory", device.memoryBytes())
                .put("maxBuffer", device.maxBufferBytes())
                .put("alignment", device.alignmentBytes());
    }

    static DeviceInfo device(Fields in) {
        return new DeviceInfo(
                in.text("name"),
                in.word("kind", DeviceInfo.Kind.class),
                in.whole("memory"),
                in.whole("maxBuffer"),
                in.whole("alignment"));
    }

    static ObjectNode of(DeviceOutcome outcome) {
        ObjectNode out = Fields.object().set("device", of(outcome.device()));
        if (outcome instanceof DeviceOutcome.Withheld withheld) {
            return out.put("withheld", Keywords.of(withheld.kind())).put("line", withheld.line());
        }
        if (outcome instanceof DeviceOutcome.Failed failed) {
            return out.put("failure", failed.clause());
        }
        DeviceOutcome.Ran ran = (DeviceOutcome.Ran) outcome;
        BufferComparison comparison = ran.comparison();
        comparison
                .first()
                .ifPresent(first -> out.putObject("first")
                        .put("cell", first.cell())
                        .put("expected", first.expected())
                        .put("found", first.found())
                        .put("float", first.isFloat()));
        return out.put("nanos", ran.time().nanos())
                .put("runs", ran.time().runs())
                .put("compared", comparison.compared())
                .put("rounded", comparison.rounded())
                .put("differing", comparison.differing());
    }

    static DeviceOutcome outcome(Fields in) {
        DeviceInfo device = device(in.part("device"));
        if (in.json().has("withheld")) {
            return new DeviceOutcome.Withheld(device, in.word("withheld", Problem.Kind.class), in.count("line"));
        }
        if (in.json().has("failure")) {
            return new DeviceOutcome.Failed(device, in.text("failure"));
        }
        return new DeviceOutcome.Ran(
                device,
                new Timings.Median(in.whole("nanos"), in.count("runs")),
                new BufferComparison(
                        in.whole("compared"),
                        in.whole("rounded"),
                        in.whole("differing"),
                        in.optional("first")
                                .map(first -> new BufferComparison.Difference(
                                        first.text("cell"),
                                        first.text("expected"),
                                        first.text("found"),
                                        first.flag("float")))));
    }
}
