package org.splitswap.show.export.data;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.splitswap.base.Keywords;
import org.splitswap.run.result.LaunchRun;
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.simt.Cells;
import org.splitswap.runtime.simt.LaunchResult;
import org.splitswap.runtime.simt.Problem;
import org.splitswap.show.narrate.launch.ProblemText;

/** The report's {@code launch}: what the buffers hold at the end, the problems, and each line's modelled counts. */
final class LaunchFields {
    private LaunchFields() {}

    static void write(LaunchRun launch, JsonGenerator json) throws IOException {
        LaunchResult result = launch.result();
        json.writeObjectFieldStart("launch");
        json.writeStringField("kernel", launch.kernel());
        json.writeBooleanField("finished", result.finished());
        json.writeObjectFieldStart("buffers");
        for (Map.Entry<String, Cells> buffer : result.buffers().entrySet()) {
            json.writeArrayFieldStart(buffer.getKey());
            for (Number number : buffer.getValue().numbers()) {
                json.writeObject(number);
            }
            json.writeEndArray();
        }
        json.writeEndObject();
        problems(result.problems(), launch.range(), json);
        Json.writeArray(json, "lines", result.lines(), counts -> out -> {
            out.writeNumberField("line", counts.line());
            out.writeNumberField("activeShare", counts.activeShare());
            out.writeNumberField("sectors", counts.sectors());
            out.writeNumberField("bankWays", counts.bankWays());
        });
        if (launch.device().isPresent()) {
            KernelFields.device(launch.device().get(), result, json);
        }
        json.writeEndObject();
    }

    static void problems(List<Problem> problems, KernelLaunch.Range range, JsonGenerator json) throws IOException {
        Json.writeArray(json, "problems", problems, problem -> out -> {
            out.writeStringField("kind", Keywords.of(problem.kind()));
            out.writeNumberField("line", problem.line());
            out.writeNumberField("item", problem.item());
            out.writeNumberField("times", problem.times());
            out.writeStringField("text", ProblemText.of(problem, range));
        });
    }
}
