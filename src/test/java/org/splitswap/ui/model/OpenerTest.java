package org.splitswap.ui.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.scenario.yaml.Examples;
import org.splitswap.ui.Home;

/** What the window says of the files that are dropped on it. */
class OpenerTest {
    private final BlockingQueue<Runnable> windowThread = new LinkedBlockingQueue<>();
    private final Workbench workbench =
            new Workbench(Examples.load("stallings"), Runs.NO_OPENCL, DeviceChoice.MODEL, windowThread::add);

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        workbench.close();
    }

    @Test
    void theReadersNotesAreShown() throws Exception {
        assertThat(drop(write("a.csv", "lat,lon\n19.43,260.87\nNA,NA\n"))).contains("from 0 to 360", "skipped 1 row");
        assertThat(drop(write("s.yaml", "{pool: {size: 1M}, steps: [alloc A 2.500K]}")))
                .contains("write 2500K");
    }

    @Test
    void anotherFormatIsNamedEvenAfterAFileThatCouldBeRead() throws Exception {
        assertThat(drop(write("a.csv", "lat,lon\n1,2"), write("b.kml", "<kml/>")))
                .contains("b.kml: this is KML");
    }

    @Test
    void aFileThatIsLeftOutIsNamed() throws Exception {
        assertThat(drop(write("a.csv", "lat,lon\n59.9,10.75"), write("b.csv", "lat,lon\n59.9,10.75")))
                .startsWith("Not opened: a.csv.");
    }

    @Test
    void aScenarioIsOpenedWhereverItComesAmongItsData() throws Exception {
        assertThat(drop(
                        write("a.csv", "lat,lon\n59.9,10.75"),
                        write("s.yaml", "{title: Mine, pipeline: {points: a.csv}}")))
                .isEmpty();
        assertThat(workbench.scenario().title()).isEqualTo("Mine");
    }

    @Test
    void aTableWithNoHeaderAsksForItsColumns() throws Exception {
        workbench.onAmbiguousFile(file -> file.chooseCoordinates(
                file.cause().candidates().get(1), file.cause().candidates().get(0)));
        drop(write("a.csv", "1,Oslo,59.9,10.75"));
        assertThat(workbench
                        .playback()
                        .run()
                        .orElseThrow()
                        .map()
                        .orElseThrow()
                        .workload()
                        .points()
                        .x(0))
                .isEqualTo(10.75);
    }

    /** The notice that stands when the files have been opened. */
    private String drop(Path... files) throws InterruptedException {
        Models.of(workbench, new Home(Optional.empty(), warning -> {})).opener().open(List.of(files));
        while (workbench.activity().get().isPresent()) {
            windowThread.take().run();
        }
        return workbench.notices().current().get().map(Notice::text).orElse("");
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
