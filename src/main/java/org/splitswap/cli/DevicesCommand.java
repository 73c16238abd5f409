package org.splitswap.cli;

import java.util.List;
import java.util.Locale;
import org.splitswap.base.Keywords;
import org.splitswap.base.Sizes;
import org.splitswap.run.engine.Devices;
import org.splitswap.runtime.device.Backend;
import org.splitswap.runtime.device.DeviceInfo;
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
        List<Backend> all = devices.all();
        if (asJson) {
            Json.writeObject(terminal.out(), json -> {
                Json.writeArray(json, "devices", all, backend -> fields(all.indexOf(backend), backend));
                json.writeFieldName("problems");
                json.writeArray(
                        devices.problems().toArray(String[]::new),
                        0,
                        devices.problems().size());
            });
            return;
        }
        for (Backend backend : all) {
            DeviceInfo info = backend.info();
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
                    all.indexOf(backend),
                    Keywords.of(info.kind()),
                    info.name(),
                    facts,
                    backend.equals(devices.preferred()) ? "  <- auto" : ""));
        }
        devices.problems().forEach(terminal::print);
    }

    private Json.Fields fields(int number, Backend backend) {
        DeviceInfo info = backend.info();
        return json -> {
            json.writeNumberField("number", number);
            json.writeStringField("name", info.name());
            json.writeStringField("kind", Keywords.of(info.kind()));
            json.writeBooleanField("auto", backend.equals(terminal.devices().preferred()));
            if (info.isMeasured()) {
                json.writeNumberField("memory", info.memoryBytes());
                json.writeNumberField("maxBuffer", info.maxBufferBytes());
                json.writeNumberField("alignment", info.alignmentBytes());
            }
        };
    }
}
