package org.splitswap.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.splitswap.cli.Outcome.splitswap;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles exports with pdflatex, where that is installed. */
@Tag("slow")
class TexTest {
    @TempDir
    Path folder;

    @BeforeAll
    static void needsPdflatex() {
        assumeTrue(Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .anyMatch(place -> new File(place, "pdflatex").canExecute()));
    }

    @Test
    void aFigureCompilesAloneWithAnyTitle() throws Exception {
        Path scenario = Files.writeString(folder.resolve("s.yaml"), """
                title: '50% & #1 \\end{document} ^^5c $ ~ _ <a|b> Жук 内存 😀'
                pool: {size: 1M}
                steps: [alloc שלום 100K]
                """);
        export(scenario, "alone.tex");
        assertThat(compile("alone"))
                .singleElement()
                .asString()
                .contains("50% & #1 \\end{document}", "<a|b>", "free 512K");
    }

    @Test
    void aWalkThroughIsOverlaysInBeamerAndAMapFitsBesideIt() throws Exception {
        export("stallings", "walk.tex", "--view", "history", "--steps", "1-3", "--bare");
        export("two-sets", "map.tex", "--view", "map");
        Files.writeString(folder.resolve("talk.tex"), """
                \\documentclass{beamer}\\usepackage{tikz}
                \\begin{document}
                \\begin{frame}{Buddy}\\input{walk}\\end{frame}
                \\begin{frame}{Map}\\input{map}\\par The end\\end{frame}
                \\end{document}
                """);
        List<String> slides = compile("talk");
        assertThat(slides).hasSize(4);
        assertThat(slides.get(1)).contains("Buddy", "alloc B 240K").doesNotContain("alloc C");
        assertThat(slides.get(3)).contains("Clusters", "The end");
        assertThat(folder.resolve("talk.log")).content(ISO_8859_1).doesNotContain("Overfull", "Missing character");
        assertThat(compile("walk")).hasSize(3);
    }

    private void export(Object source, String name, String... more) {
        splitswap(Stream.concat(
                                Stream.of("export", source, "--device", "model", "-o", folder.resolve(name)),
                                Stream.of(more))
                        .toArray())
                .ok();
    }

    /** The text of each page. */
    private List<String> compile(String name) throws IOException, InterruptedException {
        Process latex = new ProcessBuilder("pdflatex", "-interaction=nonstopmode", "-halt-on-error", name)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String said = new String(latex.getInputStream().readAllBytes(), ISO_8859_1);
        assertThat(latex.waitFor()).as(said).isZero();
        try (PDDocument pdf = Loader.loadPDF(folder.resolve(name + ".pdf").toFile())) {
            PDFTextStripper reader = new PDFTextStripper();
            reader.setPageEnd("\f");
            return List.of(reader.getText(pdf).stripTrailing().split("\f", -1));
        }
    }
}
