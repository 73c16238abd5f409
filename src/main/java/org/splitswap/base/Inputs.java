package org.splitswap.base;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Opens users' files, so that reading one keeps within the limits, shows progress and can be cancelled. */
public final class Inputs {
    /** Room for what a reader builds from one stretch of bytes, and for its longest list to double. */
    private static final long HEADROOM_BYTES = Runtime.getRuntime().maxMemory() / 5;

    private static final long STRETCH_BYTES = 512 * Sizes.K;

    private Inputs() {}

    /** A name that ends in {@code .gz} is unpacked. */
    public static InputStream open(Path file, long limitBytes, Progress progress) throws IOException {
        return open(file, hasEnding(file, ".gz"), limitBytes, progress);
    }

    public static InputStream open(Path file, boolean gzipped, long limitBytes, Progress progress) throws IOException {
        if (Files.isDirectory(file)) {
            throw new FileSystemException(file.toString());
        }
        long size = Files.size(file);
        if (size > limitBytes) {
            throw new PastLimitException(
                            "its %s are past the limit of %s".formatted(Sizes.format(size), Sizes.format(limitBytes)))
                    .placedAt(file.toString(), 0);
        }
        InputStream raw = new Watched(
                Files.newInputStream(file),
                read -> progress.report("Reading " + file.getFileName(), (double) read / Math.max(read, size)));
        try {
            return new Watched(gzipped ? new GZIPInputStream(raw, 1 << 16) : raw, read -> {
                if (read > limitBytes) {
                    throw new PastLimitException("unpacked, it is past the limit of " + Sizes.format(limitBytes))
                            .placedAt(file.toString(), 0);
                }
                Limits.requireHeap(HEADROOM_BYTES, "reading on in " + file);
            });
        } catch (IOException e) {
            raw.close();
            throw e;
        }
    }

    /** A file of UTF-8 text, with any byte-order mark left out. */
    public static String text(Path file) {
        try (Reader reader = new UnicodeReader(open(file, Limits.SCENARIO_BYTES, Progress.NONE))) {
            StringWriter text = new StringWriter();
            reader.transferTo(text);
            return text.toString();
        } catch (CharacterCodingException e) {
            throw BadInputException.at(file.toString(), 0, "this is not UTF-8 text; save it as UTF-8");
        } catch (IOException e) {
            throw BadInputException.of(file, e);
        }
    }

    public static boolean hasEnding(Path file, String... endings) {
        return Stream.of(endings).anyMatch(file.toString().toLowerCase(Locale.ROOT)::endsWith);
    }

    /** Tells a watcher, after each stretch, how many bytes have been read. */
    private static final class Watched extends FilterInputStream {
        private final LongConsumer watcher;
        private long read;

        Watched(InputStream in, LongConsumer watcher) {
            super(in);
            this.watcher = watcher;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int count = super.read(into, offset, length);
            long before = read;
            read += Math.max(0, count);
            if (read / STRETCH_BYTES != before / STRETCH_BYTES) {
                watcher.accept(read);
            }
            return count;
        }
    }
}
