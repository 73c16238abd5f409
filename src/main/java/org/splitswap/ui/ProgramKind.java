package org.splitswap.ui;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.launch.KernelSource;
import org.splitswap.run.scenario.yaml.Examples;
import org.splitswap.run.scenario.yaml.Scenarios;
import org.splitswap.runtime.cluster.OwnKernel;
import org.splitswap.runtime.pipeline.BundledLoops;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.LoopListing;
import org.splitswap.runtime.pipeline.LoopSource;
import org.splitswap.runtime.pipeline.loop.HostLoops;

/** What a user can write in the window's editor, and all in which the kinds differ until they run. */
public enum ProgramKind {
    HOST_LOOP("host loop", "loop", ".c", "drafts.json"),
    KERNEL("kernel", "kernel", ".cl", "kernel-drafts.json");

    public final String noun;
    public final String shortNoun;
    public final String ending;
    final String draftsFile;

    ProgramKind(String noun, String shortNoun, String ending, String draftsFile) {
        this.noun = noun;
        this.shortNoun = shortNoun;
        this.ending = ending;
        this.draftsFile = draftsFile;
    }

    /** The kind that a run is mainly about. */
    public static ProgramKind of(Run run) {
        return run.launch().isPresent() ? KERNEL : HOST_LOOP;
    }

    /** A run's program of this kind. For a run that was saved without its loop, the one that its settings choose. */
    public Optional<String> textOf(Run run) {
        return switch (this) {
            case HOST_LOOP ->
                run.loop().map(LoopListing::text).or(() -> run.ring().map(HostLoops::textOf));
            case KERNEL ->
                run.scenario()
                        .launch()
                        .map(launch -> launch.source().text())
                        .or(() -> run.scenario().ownKernel().map(OwnKernel::text));
        };
    }

    /** The texts that come with SplitSwap and that suit a scenario, by name. */
    public Map<String, String> bundled(Scenario scenario) {
        Map<String, String> texts = new LinkedHashMap<>();
        if (this == KERNEL && scenario.pipeline().isPresent()) {
            texts.put("stripes", OwnKernel.template().text());
            Examples.load("own-kernel").ownKernel().ifPresent(own -> texts.put("nearest airport", own.text()));
        } else if (this == KERNEL) {
            KernelSource.BUNDLED.forEach(name -> texts.put(name, new KernelSource.Bundled(name).text()));
        } else {
            BundledLoops.names().forEach(name -> texts.put(name, new LoopSource.Bundled(name).text()));
        }
        return texts;
    }

    /** The text of a file, which is not checked. */
    public String read(Path file) {
        return this == KERNEL
                ? Scenarios.kernel(file).text()
                : Scenarios.program(file).text();
    }

    public boolean isIn(Run run) {
        return textOf(run).isPresent();
    }

    /** Throws the first mistake that a text has as a scenario's program. It runs nothing. */
    public void compile(String text, Scenario scenario) {
        switch (this) {
            case HOST_LOOP ->
                scenario.ring().ifPresent(ring -> {
                    LoopSource program = new LoopSource.Inline(text);
                    HostLoops.compile(program, ring.with(draft -> {
                        draft.fault = Fault.NONE;
                        draft.program = Optional.of(program);
                    }));
                });
            case KERNEL ->
                scenario.launch()
                        .ifPresentOrElse(
                                launch -> launch.withSource(new KernelSource.Inline(text))
                                        .completed(),
                                OwnKernel.ofText(text)::function);
        }
    }
}
