package org.splitswap.run.engine.worker;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.condition.OS;
import org.splitswap.runtime.device.TestDevices;

/** Stand-ins for drivers that take down or hold up whatever process loads them. */
public enum BrokenDriver {
    CRASHES("*(volatile int *) 0 = 1;"),
    ABORTS("abort();"),
    HANGS("for (;;) pause();");

    private final String statement;

    BrokenDriver(String statement) {
        this.statement = statement;
    }

    /** Builds it, and returns the environment in which it is the only driver. */
    public Map<String, String> installIn(Path folder) throws IOException, InterruptedException {
        Assumptions.assumeTrue(OS.LINUX.isCurrentOs(), "only Linux's loader can be pointed at a driver");
        TestDevices.OPENCL.backend(); // without a loader, nothing would load it
        Path vendors = Files.createDirectories(folder.resolve("vendors"));
        Path source = Files.writeString(
                vendors.resolve("driver.c"),
                "#include <stdlib.h>\n#include <unistd.h>\n__attribute__((constructor)) static void load(void) { %s }\n"
                        .formatted(statement));
        Path library = vendors.resolve("driver.so");
        assertThat(new ProcessBuilder("cc", "-shared", "-fPIC", "-o", library.toString(), source.toString())
                        .inheritIO()
                        .start()
                        .waitFor())
                .isZero();
        Files.writeString(vendors.resolve("broken.icd"), library + "\n");
        return Map.of("OCL_ICD_VENDORS", vendors.toString());
    }
}
