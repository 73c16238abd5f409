package org.splitswap.base;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WholeFileTest {
    private static final WholeFile.Content NEW = out -> out.write("new".getBytes(UTF_8));

    @TempDir
    Path folder;

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void linksStayLinksAndLeadToTheNewContent() throws IOException {
        Path real = Files.writeString(
                Files.createDirectory(folder.resolve("slides")).resolve("real"), "old");
        Path second = Files.createLink(folder.resolve("second"), real);
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("slides/real"));
        Path chain = Files.createSymbolicLink(folder.resolve("chain"), link);
        Path early = Files.createSymbolicLink(folder.resolve("early"), Path.of("slides/later"));

        WholeFile.write(chain, NEW);
        WholeFile.write(early, NEW);

        assertThat(List.of(link, chain, early)).allMatch(Files::isSymbolicLink);
        assertThat(List.of(real, second, folder.resolve("slides/later")))
                .allSatisfy(file -> assertThat(file).hasContent("new"));
        assertThat(folder.resolve("slides").toFile().list()).containsExactlyInAnyOrder("real", "later");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rw-------", "rw-rw-rw-", "rwxr-x---"})
    @DisabledOnOs(OS.WINDOWS)
    void aFileKeepsItsMode(String mode) throws IOException {
        Path file = Files.setPosixFilePermissions(
                Files.writeString(folder.resolve("key"), "old"), PosixFilePermissions.fromString(mode));
        WholeFile.write(file, NEW);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo(mode);
        assertThat(file).hasContent("new");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aCircleOfLinksIsRefused() throws IOException {
        Path circle = Files.createSymbolicLink(folder.resolve("circle"), Path.of("circle"));
        assertThatThrownBy(() -> WholeFile.write(circle, NEW)).hasMessageEndingWith("round in a circle");
    }

    @Test
    void aFailureInTheLastOfSeveralFilesLeavesAllAsTheyWere() throws IOException {
        Path first = Files.writeString(folder.resolve("first"), "old");
        assertThatThrownBy(() -> WholeFile.writeAll(
                        List.of(first, folder.resolve("last")),
                        index -> index == 0
                                ? NEW
                                : out -> {
                                    throw new IOException(
                                            "I/O error writing PNG file!", new IOException("No space left on device"));
                                }))
                .hasMessageEndingWith("last: No space left on device");
        assertThat(first).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("first");
    }

    @ParameterizedTest
    @CsvSource({
        "Windows 11, true, open in another program",
        "Windows 11, false, permission denied",
        "Linux, true, permission denied"
    })
    void onWindowsADenialDespitePermissionMeansThatTheFileIsOpen(String system, boolean permitted, String words) {
        assertThat(FileFaults.reason(new AccessDeniedException(".part", "counts.csv", null), system, permitted))
                .contains(words);
    }

    @Test
    void aReasonDoesNotNameTheDraft() {
        assertThat(FileFaults.reason(
                        new FileSystemException(".part", "counts.csv", "It is being used by another process.\r\n")))
                .isEqualTo("It is being used by another process.");
    }

    @Test
    void aTemporaryFolderIsTriedAndLeftEmpty() throws IOException {
        assertThat(TempFolder.fault(folder)).isEmpty();
        assertThat(folder).isEmptyDirectory();
        assertThat(TempFolder.fault(folder.resolve("gone")).orElseThrow())
                .contains("gone does not exist", "java.io.tmpdir");
        assertThat(TempFolder.fault(Files.createFile(folder.resolve("plain"))).orElseThrow())
                .contains("plain is a file");
    }
}
