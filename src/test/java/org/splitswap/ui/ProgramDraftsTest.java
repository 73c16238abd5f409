package org.splitswap.ui;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitswap.base.Resources;
import org.splitswap.run.store.home.Kept;

class ProgramDraftsTest {
    @TempDir
    Path folder;

    private final List<String> warnings = new ArrayList<>();

    @Test
    void aFileOfVersion1OpensWhole() throws IOException {
        Files.writeString(folder.resolve("drafts.json"), Resources.text("/drafts-1/drafts.json"));

        assertThat(home().drafts(ProgramKind.HOST_LOOP).get().drafts())
                .containsExactly(
                        new ProgramDrafts.Draft(
                                "two-sets",
                                "Two sets",
                                "void host(void) {\n    queue q = new_queue()   // café\n",
                                Instant.parse("2026-03-02T09:30:00Z"),
                                true),
                        new ProgramDrafts.Draft(
                                "exercise:longest-stage",
                                "The longest stage",
                                "void host(void) {}\n",
                                Instant.parse("2026-03-01T17:05:12.250Z"),
                                false));
        assertThat(warnings).isEmpty();
    }

    @Test
    void aFileOfKernelsOfVersion1OpensWhole() throws IOException {
        Files.writeString(folder.resolve("kernel-drafts.json"), Resources.text("/drafts-1/kernel-drafts.json"));

        assertThat(home().drafts(ProgramKind.KERNEL).get().drafts())
                .containsExactly(
                        new ProgramDrafts.Draft(
                                "lost-update",
                                "A lost update",
                                "__kernel void count(__global int *n) {\n    n[0] += 1   // café\n",
                                Instant.parse("2026-03-04T10:15:00Z"),
                                true),
                        new ProgramDrafts.Draft(
                                "exercise:guard",
                                "The guard",
                                "__kernel void label(void) {}\n",
                                Instant.parse("2026-03-03T16:40:07.500Z"),
                                false));
        assertThat(home().drafts(ProgramKind.HOST_LOOP).get().drafts()).isEmpty();
        assertThat(warnings).isEmpty();
    }

    @Test
    void aDamagedFileIsSetAsideWithANote() throws IOException {
        Files.writeString(
                folder.resolve("drafts.json"),
                Resources.text("/drafts-1/drafts.json").replace("2026-03-02T", "Monday "));

        assertThat(home().drafts(ProgramKind.HOST_LOOP).get().drafts()).isEmpty();
        assertThat(warnings).singleElement().asString().contains("is damaged");
        assertThat(folder.resolve("drafts.json.unread-1")).content(UTF_8).contains("café");
    }

    @Test
    void twoWindowsKeepEachOthersLoops() {
        List<Kept<ProgramDrafts>> windows =
                List.of(home().drafts(ProgramKind.HOST_LOOP), home().drafts(ProgramKind.HOST_LOOP));
        windows.forEach(window -> window.update(drafts -> drafts.with(
                new ProgramDrafts.Draft("key", "Title", "text " + windows.indexOf(window), Instant.EPOCH, true))));

        assertThat(home().drafts(ProgramKind.HOST_LOOP).get().drafts())
                .extracting(ProgramDrafts.Draft::text)
                .containsExactly("text 1", "text 0");
    }

    private Home home() {
        return new Home(Optional.of(folder), warnings::add);
    }
}
