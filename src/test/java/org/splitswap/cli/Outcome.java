package org.splitswap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;
import org.splitswap.run.engine.worker.Worker;

/** What a command line gave. */
record Outcome(int code, String out, String err) {
    static Outcome splitswap(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int code = Main.execute(
                Worker.devices(),
                new PrintWriter(out),
                new PrintWriter(err),
                Stream.of(arguments).map(Object::toString).toArray(String[]::new));
        return new Outcome(code, out.toString(), err.toString());
    }

    JsonNode json() throws IOException {
        return new ObjectMapper().readTree(ok().out);
    }

    Outcome ok() {
        assertThat(code).as(err).isZero();
        return this;
    }

    /** The message of a command that refused its input. */
    String refusal() {
        assertThat(code).as(err).isEqualTo(Main.BAD_INPUT);
        assertThat(err).doesNotContain("Exception", "\tat ");
        return err;
    }
}
