package org.splitswap.runtime.pipeline.loop;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.splitswap.base.Resources;
import org.splitswap.runtime.lang.Conditionals;
import org.splitswap.runtime.lang.Library;
import org.splitswap.runtime.lang.Program;
import org.splitswap.runtime.lang.Source;
import org.splitswap.runtime.lang.SourceException;
import org.splitswap.runtime.pipeline.DisplaySettings;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.LoopSource;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.StageTimes;

/** The text of a scenario's host loop, and the program that is made of it. */
public final class HostLoops {
    public static final String ENTRY = "host";

    private static final String USUAL = "/loops/usual.c";

    private HostLoops() {}

    /** The calls that a loop can make. */
    public static Library library() {
        return HostCall.LIBRARY;
    }

    /**
     * A loop, with the scenario's {@code FRAMES}, {@code SETS} and {@code CHUNKS}.
     *
     * @throws SourceException if it is not a host loop
     */
    public static Program compile(LoopSource source, RingSettings settings) {
        Program program = Program.compile(new Source(source.name(), source.text()), library(), sizes(settings));
        program.requireEntry(ENTRY);
        return program;
    }

    /** The scenario's program, or else the loop that its other settings choose. */
    public static String textOf(RingSettings settings) {
        return sourceOf(settings).text();
    }

    /** The loop of a scenario with its fault mended and nothing else changed, so that it keeps the fault's tick and click. */
    public static String fixOf(RingSettings settings) {
        return settings.program()
                .map(LoopSource::text)
                .orElseGet(() -> usual(
                        settings.with(draft -> {
                            draft.intervalNanos = settings.tickNanos(StageTimes.TEXTBOOK);
                            draft.fault = Fault.NONE;
                        }),
                        settings.fault() == Fault.STALE_HIT_TEST));
    }

    static LoopSource sourceOf(RingSettings settings) {
        return settings.program().orElseGet(() -> new LoopSource.Inline(usual(settings, false)));
    }

    private static String usual(RingSettings ring, boolean clicks) {
        Map<String, String> macros = new HashMap<>(sizes(ring));
        BiConsumer<String, Boolean> define = (name, holds) -> macros.put(name, holds ? "1" : "0");
        Stream.of(Fault.values()).forEach(fault -> define.accept(fault.name(), ring.fault() == fault));
        boolean floods = ring.fault() == Fault.NO_BACKPRESSURE;
        boolean shares = ring.fault() == Fault.SHARED_BUFFER;
        boolean once = ring.upload() == RingSettings.Upload.ONCE;
        boolean ticks = ring.tickNanos(StageTimes.TEXTBOOK).isPresent();
        define.accept("TICKS", ticks);
        define.accept("SKIPS", ticks && !floods && ring.whenBusy() == RingSettings.WhenBusy.SKIP);
        define.accept("PER_FRAME", ring.actualBuffers() != RingSettings.Buffers.POOL);
        define.accept("DRIVER", ring.actualBuffers() == RingSettings.Buffers.DRIVER_PER_FRAME);
        define.accept("ONCE", once);
        define.accept("READBACK", ring.readback());
        define.accept("CLICKS", clicks);
        define.accept("DISPLAY", ring.display().isPresent());
        define.accept(
                "MAILBOX", ring.display().map(DisplaySettings::mode).equals(Optional.of(DisplaySettings.Mode.MAILBOX)));

        String text = Conditionals.resolve(Resources.text(USUAL).replace("\r\n", "\n"), macros);
        text = onlyOne("in", once || floods, text);
        text = onlyOne("out", shares || floods, text);
        text = onlyOne("staging", shares || floods, text);
        return onlyOne("drawn", floods || ring.display().isPresent(), text);
    }

    private static String onlyOne(String variable, boolean applies, String text) {
        return applies ? text.replaceAll("\\b" + variable + "\\[(s|SETS)]", variable) : text;
    }

    private static Map<String, String> sizes(RingSettings ring) {
        return Map.of(
                "FRAMES",
                Integer.toString(ring.frames()),
                "SETS",
                Integer.toString(ring.sets()),
                "CHUNKS",
                Integer.toString(ring.chunks()));
    }
}
