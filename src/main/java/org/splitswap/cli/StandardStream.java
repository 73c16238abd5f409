package org.splitswap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.BooleanSupplier;

/** Standard output and standard error: in the console's charset on a console, and in UTF-8 in a pipe or a file. */
enum StandardStream {
    OUT("stdout"),
    ERR("stderr");

    /** The signs in SplitSwap's own sentences, for a console that lacks them. It has no use for direction marks either. */
    private static final Map<String, String> PLAIN_SIGNS = Map.ofEntries(
            Map.entry("µ", "u"),
            Map.entry("·", "-"),
            Map.entry("×", "x"),
            Map.entry("–", "-"),
            Map.entry("−", "-"),
            Map.entry("…", "..."),
            Map.entry("→", "->"),
            Map.entry("≥", ">="),
            Map.entry("“", "\""),
            Map.entry("”", "\""),
            Map.entry("\u2066", ""),
            Map.entry("\u2068", ""),
            Map.entry("\u2069", ""),
            Map.entry("\u200E", ""));

    private final String name;

    StandardStream(String name) {
        this.name = name;
    }

    /** Unlike a writer over {@code System.out}, this one learns of a failure to write. */
    PrintWriter open() {
        return writer(
                new FileOutputStream(this == OUT ? FileDescriptor.out : FileDescriptor.err),
                charset(System.getProperties(), StandardStream::isInteractive));
    }

    /**
     * Java 17 and 18 name a stream's encoding only if it is a console. Later ones always do, and for a pipe name the
     * system's. ASCII is what a shell with no locale reports, whatever its terminal can show.
     */
    Charset charset(Properties system, BooleanSupplier interactive) {
        Optional<Charset> console = named(system, "sun." + name + ".encoding");
        Optional<Charset> stream = named(system, name + ".encoding");
        if (console.isEmpty()
                && stream.isPresent()
                && !stream.get().equals(UTF_8)
                && (!stream.equals(named(system, "native.encoding")) || interactive.getAsBoolean())) {
            console = stream;
        }
        return console.filter(charset -> !charset.equals(StandardCharsets.US_ASCII))
                .orElse(UTF_8);
    }

    static PrintWriter writer(OutputStream bytes, Charset charset) {
        CharsetEncoder encoder = charset.newEncoder();
        List<Map.Entry<String, String>> lacking = PLAIN_SIGNS.entrySet().stream()
                .filter(sign -> !encoder.canEncode(sign.getKey()))
                .toList();
        return new PrintWriter(new BufferedWriter(new OutputStreamWriter(bytes, charset) {
            @Override
            public void write(char[] characters, int offset, int length) throws IOException {
                String text = new String(characters, offset, length);
                for (Map.Entry<String, String> sign : lacking) {
                    text = text.replace(sign.getKey(), sign.getValue());
                }
                super.write(text, 0, text.length());
            }
        }));
    }

    private static Optional<Charset> named(Properties system, String property) {
        return Optional.ofNullable(system.getProperty(property))
                .filter(Charset::isSupported)
                .map(Charset::forName);
    }

    /** Java 22 to 24 offer a console for pipes too, and have a method that tells them apart. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean isInteractive() {
        Console console = System.console();
        try {
            return console != null
                    && (boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException e) {
            return true;
        }
    }
}
