package org.splitswap.runtime.device;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Assumptions;
import org.splitswap.base.Keywords;
import org.splitswap.runtime.device.model.ModelDevice;
import org.splitswap.runtime.device.opencl.OpenCl;

/** The back ends that tests run on. */
public enum TestDevices {
    MODEL,
    OPENCL;

    /** Without OpenCL a test is skipped, or fails where {@code SPLITSWAP_REQUIRE_OPENCL} is set. */
    public Backend backend() {
        if (this == MODEL) {
            return ModelDevice.BACKEND;
        }
        OpenCl.Found found = OpenCl.search();
        if (System.getenv("SPLITSWAP_REQUIRE_OPENCL") != null) {
            assertThat(found.devices())
                    .as("OpenCL is required: %s", found.problems())
                    .isNotEmpty();
        }
        Assumptions.assumeFalse(found.devices().isEmpty(), "no OpenCL device");
        return found.devices().get(0);
    }

    public Device open() {
        return backend().open();
    }

    /** The value of {@code --device} that picks this back end. */
    public String option() {
        return Keywords.of(backend().info().kind());
    }
}
