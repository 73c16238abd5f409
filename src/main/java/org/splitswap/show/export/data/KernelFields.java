package org.splitswap.show.export.data;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import org.splitswap.run.result.MapResult;
import org.splitswap.runtime.pipeline.OwnKernelResult;
import org.splitswap.runtime.simt.LaunchResult;
import org.splitswap.runtime.simt.device.DeviceOutcome;
import org.splitswap.show.narrate.kernel.DeviceSentences;
import org.splitswap.show.narrate.kernel.OwnKernelSentences;

/** The report's fields for a user's own kernel in a pipeline, and for a launch on a real device. */
final class KernelFields {
    private KernelFields() {}

    static void ownKernel(OwnKernelSentences words, JsonGenerator json) throws IOException {
        OwnKernelResult own = words.own();
        MapResult map = words.map();
        json.writeObjectFieldStart("kernel");
        json.writeStringField("name", own.function());
        json.writeStringField("source", own.kernel().text());
        json.writeNumberField("interpretedPoints", map.sample().size());
        LaunchFields.problems(own.check().problems(), words.range(), json);
        json.writeNumberField("unwrittenLabels", own.check().unwritten());
        Json.writeArray(json, "labels", map.lastObserved().map(map::counts).orElse(List.of()), count -> out -> {
            out.writeNumberField("label", count.label());
            out.writeNumberField("points", count.points());
        });
        json.writeBooleanField("estimated", map.countsAreEstimates());
        json.writeStringField("timing", words.run().device().isMeasured() ? "measured" : "modelled");
        json.writeNumberField("nanos", own.times().ownNanos());
        json.writeNumberField("polygonsNanos", own.times().polygonsNanos());
        json.writeNumberField("gridNanos", own.times().gridNanos());
        json.writeEndObject();
    }

    static void device(DeviceOutcome outcome, LaunchResult interpreted, JsonGenerator json) throws IOException {
        json.writeObjectFieldStart("device");
        json.writeStringField("name", outcome.device().name());
        json.writeStringField(
                "outcome",
                outcome instanceof DeviceOutcome.Ran
                        ? "ran"
                        : outcome instanceof DeviceOutcome.Withheld ? "withheld" : "failed");
        json.writeStringField("text", DeviceSentences.of(outcome, interpreted));
        if (outcome instanceof DeviceOutcome.Ran ran) {
            json.writeNumberField("nanos", ran.time().nanos());
            json.writeNumberField("runs", ran.time().runs());
            json.writeNumberField("compared", ran.comparison().compared());
            json.writeNumberField("differing", ran.comparison().differing());
            if (ran.comparison().first().isPresent()) {
                json.writeStringField(
                        "firstDifference", ran.comparison().first().get().cell());
            }
        }
        json.writeEndObject();
    }
}
