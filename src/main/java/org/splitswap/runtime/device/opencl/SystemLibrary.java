package org.splitswap.runtime.device.opencl;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Whether the system has an OpenCL library. JOCL's own failure does not tell a missing library from a broken
 * one, so it is never asked without. This only looks: where there are several, the loader must choose.
 */
final class SystemLibrary {
    /** Where Linux's loader lists the libraries that it knows. */
    private static final Path LOADER_CACHE = Path.of("/etc/ld.so.cache");

    private static final List<String> LINUX_NAMES = List.of("libOpenCL.so.1", "libOpenCL.so");

    private SystemLibrary() {}

    static boolean exists() {
        String system = System.getProperty("os.name");
        if (system.startsWith("Mac")) {
            return true; // it is part of the system
        }
        Stream<Path> onPath = Stream.of(System.getProperty("java.library.path").split(File.pathSeparator, -1))
                .flatMap(folder -> (system.startsWith("Windows") ? List.of("OpenCL.dll") : LINUX_NAMES)
                        .stream().map(name -> new File(folder, name)))
                .filter(File::isFile)
                .map(File::toPath);
        return Stream.concat(onPath, knownToLoader()).anyMatch(Files::isRegularFile);
    }

    /** PoCL links each kernel with the system's linker, and aborts the whole process if the PATH hides that. */
    static boolean linkerIsOffThePath() {
        return new File("/usr/bin/ld").isFile()
                && Stream.of(Objects.requireNonNullElse(System.getenv("PATH"), "")
                                .split(File.pathSeparator, -1))
                        .noneMatch(folder -> new File(folder, "ld").isFile());
    }

    private static Stream<Path> knownToLoader() {
        try {
            return Stream.of(Files.readString(LOADER_CACHE, StandardCharsets.ISO_8859_1)
                            .split("\0", -1))
                    .filter(entry -> entry.startsWith("/") && entry.contains("/libOpenCL.so"))
                    .map(Path::of);
        } catch (IOException e) {
            return Stream.empty(); // this system has no such list
        }
    }
}
