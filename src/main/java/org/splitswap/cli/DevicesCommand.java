package org.splitswap.cli;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.splitswap.base.Keywords;
import org.splitswap.base.Sizes;
import org.splitswap.run.engine.Devices;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.device.DeviceListing;
import org.splitswap.show.export.data.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "devices", description = "List the devices, and say why any cannot be used.")
final class DevicesCommand implements Runnable {
    private final Terminal terminal;

    @Option(names = "--json", description = "Print JSON.")
    private boolean asJson;

    DevicesCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        Devices devices = terminal.devices();
        List<DeviceInfo> all =
                devices.listings().stream().map(DeviceListing::info).toList();
        if (asJson) {
            Json.writeObject(terminal.out(), json -> {
                Json.writeArray(
                        json,
                        "devices",
                        IntStream.range(0, all.size()).boxed().toList(),
                        number -> fields(number, all.get(number)));
                json.writeFieldName("problems");
                json.writeArray(
                        devices.problems().toArray(String[]::new),
                        0,
                        devices.problems().size());
            });
            return;
        }
        for (int number = 0; number < all.size(); number++) {
            DeviceInfo info = all.get(number);
            String facts = info.isMeasured()
                    ? "%s of memory, buffers up to %s, aligned to %s"
                            .formatted(
                                    Sizes.format(info.memoryBytes()),
                                    Sizes.format(info.maxBufferBytes()),
                                    Sizes.format(info.alignmentBytes()))
                    : "a virtual clock; needs nothing installed";
            terminal.print(String.format(
                    Locale.ROOT,
                    "%d  %-5s  %s (%s)%s",
                    number,
                    Keywords.of(info.kind()),
                    info.name(),
                    facts,
                    number == devices.preferred() ? "  <- auto" : ""));
        }
        devices.problems().forEach(terminal::print);
    }

    private Json.Fields fields(int number, DeviceInfo info) {
        return json -> {
            json.writeNumberField("number", number);
            json.writeStringField("name", info.name());
            json.writeStringField("kind", Keywords.of(info.kind()));
            json.writeBooleanField("auto", number == terminal.devices().preferred());
            if (info.isMeasured()) {
                json.writeNumberField("memory", info.memoryBytes());
                json.writeNumberField("maxBuffer", info.maxBufferBytes());
                json.writeNumberField("alignment", info.alignmentBytes());
            }
        };
    }
}
