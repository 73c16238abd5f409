package org.splitswap.base;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;

/** A hidden file that takes the new content of another, and is gone again however the process ends, short of a kill. */
final class DraftFile {
    /** As many links in a row as Linux follows. */
    private static final int MOST_LINKS = 40;

    /** Held while drafts are made or put in place, so that Ctrl-C falls before that or after it. */
    private static final ReentrantLock LOCK = new ReentrantLock();

    private static final Set<DraftFile> OPEN = ConcurrentHashMap.newKeySet();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(DraftFile::discardAllForGood, "discard drafts"));
    }

    private final Path name;
    private final Path target;
    private final Path draft;

    DraftFile(Path name) throws IOException {
        this.name = name;
        target = behindLinks(name);
        // Beside the target, because only a move within one file system is atomic.
        draft = target.resolveSibling(".splitswap-" + UUID.randomUUID() + ".part");
    }

    OutputStream open() throws IOException {
        if (Files.exists(target) && !Files.isWritable(target)) {
            throw new FileSystemException(name.toString(), null, "this file is read-only");
        }
        LOCK.lock();
        try {
            OPEN.add(this);
            // What will be private is private from the start.
            return replacesPosixFile()
                    ? Channels.newOutputStream(Files.newByteChannel(
                            draft,
                            Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE),
                            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))))
                    : Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW);
        } catch (AccessDeniedException e) {
            throw new FileSystemException(name.toString(), null, "permission denied: its folder cannot be written");
        } finally {
            LOCK.unlock();
        }
    }

    static void commit(List<DraftFile> drafts) {
        LOCK.lock();
        try {
            drafts.forEach(DraftFile::replaceTarget);
        } finally {
            LOCK.unlock();
        }
    }

    void discard() {
        draft.toFile().delete();
        OPEN.remove(this);
    }

    private void replaceTarget() {
        try {
            if (!replacesPosixFile() || canStandIn()) {
                Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
                return;
            }
            try (OutputStream out = new FileOutputStream(target.toFile())) {
                Files.copy(draft, out);
            }
        } catch (IOException e) {
            throw BadInputException.of(name, e);
        }
    }

    /** Makes the draft look like the target. It cannot if that has a second name, or belongs to someone else. */
    private boolean canStandIn() throws IOException {
        Map<String, Object> old = Files.readAttributes(target, "unix:nlink,uid,gid,mode");
        try {
            for (String attribute : List.of("uid", "gid", "mode")) {
                if (!Files.getAttribute(draft, "unix:" + attribute).equals(old.get(attribute))) {
                    Files.setAttribute(draft, "unix:" + attribute, old.get(attribute));
                }
            }
            return Objects.equals(old.get("nlink"), 1);
        } catch (FileSystemException e) {
            return false;
        }
    }

    private boolean replacesPosixFile() {
        return target.getFileSystem().supportedFileAttributeViews().contains("unix") && Files.exists(target);
    }

    /** Unlike {@link Path#toRealPath}, this follows a link to a file that is yet to be made. */
    private static Path behindLinks(Path name) throws IOException {
        Path file = name;
        for (int links = 0; Files.isSymbolicLink(file); links++) {
            if (links == MOST_LINKS) {
                throw new FileSystemException(name.toString(), null, "this link leads round in a circle");
            }
            file = file.resolveSibling(Files.readSymbolicLink(file));
        }
        return file;
    }

    /** Other threads run on while the JVM shuts down. The lock is never given back, so that they make no more drafts. */
    private static void discardAllForGood() {
        LOCK.lock();
        OPEN.forEach(DraftFile::discard);
    }
}
