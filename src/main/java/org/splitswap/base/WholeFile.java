package org.splitswap.base;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Writes a file whole or not at all: what was there before survives a failure, and Ctrl-C. Only the content changes, so
 * a link stays a link, and a file keeps its mode and owner.
 */
public final class WholeFile {
    /** What goes into a file. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private WholeFile() {}

    public static void write(Path file, Content content) {
        writeAll(List.of(file), index -> content);
    }

    /** Writes several files in order, and replaces none until all are complete. */
    public static void writeAll(List<Path> files, IntFunction<Content> contentAt) {
        List<DraftFile> drafts = new ArrayList<>();
        try {
            for (int index = 0; index < files.size(); index++) {
                Path file = files.get(index);
                if (Files.isDirectory(file)) {
                    throw BadInputException.at(file.toString(), 0, "this is a folder, not a file");
                }
                try (OutputStream out = new BufferedOutputStream(open(file, drafts))) {
                    contentAt.apply(index).writeTo(out);
                } catch (IOException e) {
                    throw BadInputException.of(file, e);
                }
            }
            DraftFile.commit(drafts);
        } finally {
            drafts.forEach(DraftFile::discard);
        }
    }

    private static OutputStream open(Path file, List<DraftFile> drafts) throws IOException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            return Files.newOutputStream(file); // a pipe or a device has no content to keep, and must not be replaced
        }
        DraftFile draft = new DraftFile(file);
        drafts.add(draft);
        return draft.open();
    }
}
