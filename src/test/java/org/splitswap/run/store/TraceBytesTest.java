package org.splitswap.run.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.run.scenario.yaml.Examples;

class TraceBytesTest {
    /** A launch is traced in this process, so its events never come from the worker. */
    static Stream<String> examples() {
        return Examples.names().stream()
                .filter(name -> Examples.load(name).launch().isEmpty());
    }

    @ParameterizedTest
    @MethodSource("examples")
    void everyEventOfAnExampleArrivesAsItWas(String example) throws IOException {
        Run run = Runs.example(example);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        TraceBytes.write(run.trace(), new DataOutputStream(bytes));
        Trace<RunState> arrived = TraceBytes.read(
                new DataInputStream(new ByteArrayInputStream(bytes.toByteArray())),
                run.tasks().map(tasks -> tasks.graph().size()).orElse(0));
        assertThat(IntStream.range(0, arrived.size()).mapToObj(arrived::get))
                .containsExactlyElementsOf(Runs.entries(run));
    }
}
