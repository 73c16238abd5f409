package org.splitswap.cli;

import org.splitswap.run.engine.DeviceChoice;
import picocli.CommandLine.Option;

/** {@code --device}, for every command that runs something. */
final class DeviceOption {
    @Option(
            names = "--device",
            paramLabel = "D",
            description = "auto (the default), gpu, cpu, model, or a number from 'devices'.")
    private String device = "auto";

    DeviceChoice choice() {
        return DeviceChoice.parse(device);
    }
}
