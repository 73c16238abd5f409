package org.splitswap.show.export.data;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.Map;
import org.splitswap.base.Keywords;
import org.splitswap.run.result.LaunchRun;
import org.splitswap.runtime.simt.Cells;
import org.splitswap.runtime.simt.LaunchResult;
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
        Json.writeArray(json, "problems", result.problems(), problem -> out -> {
            out.writeStringField("kind", Keywords.of(problem.kind()));
            out.writeNumberField("line", problem.line());
            out.writeNumberField("item", problem.item());
            out.writeNumberField("times", problem.times());
            out.writeStringField("text", ProblemText.of(problem, launch.range()));
        });
        Json.writeArray(json, "lines", result.lines(), counts -> out -> {
            out.writeNumberField("line", counts.line());
            out.writeNumberField("activeShare", counts.activeShare());
            out.writeNumberField("sectors", counts.sectors());
            out.writeNumberField("bankWays", counts.bankWays());
        });
        json.writeEndObject();
    }
}
