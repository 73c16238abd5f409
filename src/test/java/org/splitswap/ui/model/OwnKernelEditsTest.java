package org.splitswap.ui.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitswap.run.engine.OwnKernels;
import org.splitswap.run.into.SteppedInto;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.launch.LaunchSpec;
import org.splitswap.runtime.cluster.OwnKernel;
import org.splitswap.ui.into.StepIn;

class OwnKernelEditsTest {
    private static final String PIPELINE = "pipeline: {points: 600, frames: 3}";
    private static final String NORTH = OwnKernels.guarded("labels[i] = points[i].y > 0;");

    @TempDir
    Path folder;

    @Test
    void editingStartsFromAKernelWhoseLabelsAreOnTheMap() {
        try (WorkbenchDriver user = new WorkbenchDriver(PIPELINE)) {
            ProgramEditor editor = user.models.kernel();
            Run first = user.after(editor::edit);

            assertThat(editor.text().get()).isEqualTo(OwnKernel.template().text());
            assertThat(user.models.display().writing().get()).isTrue();
            assertThat(first.trace()
                            .stateAt(user.workbench.playback().cursor().get())
                            .ring()
                            .shown())
                    .isPresent();

            editor.text().set(NORTH);
            editor.run();
            user.waitUntil(() -> !editor.edited().get());
            assertThat(user.workbench.scenario().ownKernel()).contains(OwnKernel.ofText(NORTH));
            assertThat(user.lab.comparison().get()).as("the map stays").isEmpty();

            editor.text().set(NORTH.replace("int count", "float count"));
            editor.check();
            user.waitUntil(() -> editor.problem().get().isPresent());
            assertThat(editor.problem().get().orElseThrow()).hasMessageContaining("parameter 3 should be 'int count'");
        }
    }

    @Test
    void aDroppedKernelGoesIntoThePipelineIfItFitsAndIsALaunchIfNot() throws IOException {
        Path fits = Files.writeString(folder.resolve("north.cl"), NORTH);
        Path other = Files.writeString(
                folder.resolve("fill.cl"), "__kernel void fill(__global int *out) { out[get_global_id(0)] = 1; }");
        try (WorkbenchDriver user = new WorkbenchDriver(PIPELINE)) {
            assertThat(user.after(() -> user.models.opener().open(List.of(fits)))
                            .scenario()
                            .ownKernel())
                    .contains(new OwnKernel(Optional.of(fits), NORTH));

            assertThat(user.after(() -> user.models.opener().open(List.of(other)))
                            .launch())
                    .isPresent();
            assertThat(user.notice().text()).contains("not part of the pipeline: parameter 1 should be");
        }
    }

    @Test
    void theWayBackOutlastsAnotherPointAndAnEdit() {
        try (WorkbenchDriver user = new WorkbenchDriver(PIPELINE)) {
            Playback playback = user.workbench.playback();
            StepIn stepIn = new StepIn(user.models);
            Run outer = user.after(() -> playback.jumpTo(40));

            user.models.loop().text().set("// not yet run");
            user.after(stepIn::toggle);
            SteppedInto.Point other = stepIn.inside()
                    .get()
                    .orElseThrow()
                    .step()
                    .orElseThrow()
                    .contrast()
                    .orElseThrow();
            LaunchSpec launch = user.after(() -> stepIn.follow(other.index()))
                    .scenario()
                    .launch()
                    .orElseThrow();
            assertThat(stepIn.inside().get().orElseThrow().step().orElseThrow().followed())
                    .contains(other);
            user.after(() -> user.edits.setLaunch(launch.withItem(launch.item().getAsInt() + 1), Optional.empty()));
            assertThat(stepIn.inside().get().orElseThrow().step())
                    .as("its facts were about another launch")
                    .isEmpty();

            assertThat(user.after(stepIn::toggle)).isSameAs(outer);
            assertThat(playback.cursor().get()).isEqualTo(40);
            assertThat(user.models.loop().text().get()).isEqualTo("// not yet run");
            assertThat(stepIn.inside().get()).isEmpty();
        }
    }
}
