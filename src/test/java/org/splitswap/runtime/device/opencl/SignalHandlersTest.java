package org.splitswap.runtime.device.opencl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class SignalHandlersTest {
    /** PoCL's handler for a division by zero comes and goes with LLVM's, and is the one that shows without a race. */
    public static void main(String[] arguments) {
        OpenCl.search();
        try {
            System.out.print(7 / arguments.length);
        } catch (ArithmeticException e) {
            System.out.print("thrown");
        }
    }

    @Test
    void aFreshJvmHasItsOwnHandlersAfterTheSearchForDevices() throws IOException {
        ProcessBuilder jvm = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                SignalHandlersTest.class.getName());
        jvm.environment().remove("POCL_SIGFPE_HANDLER");

        assertThat(new String(jvm.start().getInputStream().readAllBytes(), UTF_8))
                .isEqualTo("thrown");
    }
}
