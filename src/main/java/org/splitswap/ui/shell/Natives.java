package org.splitswap.ui.shell;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.application.Platform;

/**
 * Whether JavaFX's native libraries suit this machine. Its builds for two processors give their files the same names, so
 * a jar holds one build for each system, and the library's own header says which.
 */
final class Natives {
    /** The processors that JavaFX is built for. */
    private enum Processor {
        X86_64("x86-64", 0x3E, 0x01000007, "amd64", "x86_64"),
        ARM_64("64-bit Arm", 0xB7, 0x0100000C, "aarch64", "arm64");

        private final String words;
        private final int elfMachine;
        private final int machOType;
        private final String arch;
        private final String otherArch;

        Processor(String words, int elfMachine, int machOType, String arch, String otherArch) {
            this.words = words;
            this.elfMachine = elfMachine;
            this.machOType = machOType;
            this.arch = arch;
            this.otherArch = otherArch;
        }

        boolean isNamed(String name) {
            return name.equals(arch) || name.equals(otherArch);
        }
    }

    private static final int ELF_MACHINE_AT = 18;
    private static final int MACH_O_TYPE_AT = 4;
    private static final int HEADER_BYTES = 20;

    private Natives() {}

    /** One sentence, if they do not suit. A Java that brings its own JavaFX uses none of the jar's. */
    static Optional<String> mismatch() {
        try (InputStream library = Natives.class.getResourceAsStream("/" + System.mapLibraryName("glass"))) {
            return library == null || Platform.class.getModule().isNamed()
                    ? Optional.empty()
                    : mismatch(
                            System.getProperty("os.name"),
                            System.getProperty("os.arch"),
                            library.readNBytes(HEADER_BYTES));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** {@code header} is the start of the library that the system would be given. */
    static Optional<String> mismatch(String system, String arch, byte[] header) {
        boolean windows = system.startsWith("Windows");
        boolean mac = system.startsWith("Mac");
        ByteBuffer fields = ByteBuffer.wrap(header).order(ByteOrder.LITTLE_ENDIAN);
        Optional<Processor> wanted = Stream.of(Processor.values())
                .filter(processor -> processor.isNamed(arch))
                .findFirst();
        return Stream.of(Processor.values())
                .filter(built -> windows
                        ? built == Processor.X86_64
                        : mac
                                ? built.machOType == fields.getInt(MACH_O_TYPE_AT)
                                : built.elfMachine == fields.getShort(ELF_MACHINE_AT))
                .filter(built -> !built.isNamed(arch))
                .findFirst()
                .map(built -> "this build's JavaFX is for %s on %s, and this Java is for %s; %s."
                        .formatted(
                                mac ? "macOS" : windows ? "Windows" : "Linux",
                                built.words,
                                wanted.map(processor -> processor.words).orElse(arch),
                                windows || wanted.isEmpty()
                                        ? "use a Java for " + built.words
                                        : "build SplitSwap on this machine"));
    }
}
