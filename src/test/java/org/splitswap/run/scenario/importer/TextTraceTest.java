package org.splitswap.run.scenario.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitswap.base.Progress;
import org.splitswap.run.scenario.Operation;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.memory.AllocatorKind;

class TextTraceTest {
    @TempDir
    Path folder;

    @Test
    void inAScriptFreeingAnUnusedIdDoesNothing() throws IOException {
        Scenario script = open("t.script", "# mine\na 0 100\nf 7\nr 0 200\nf 0\nf 0\n");
        assertThat(script.steps())
                .extracting(Operation::text)
                .containsExactly("alloc p0 100", "realloc p0 200", "free p0");
        assertThat(script.notes()).singleElement().asString().contains("2 frees");
    }

    @Test
    void anMtraceLogWithEveryQuirkReplays() throws IOException {
        Scenario log = open("t.log", """
                = Start
                @ ./my demo:[0x401136] + 0x4052a0 0x64
                @ /lib/libc.so.6:(_IO_file_doallocate+0x94)[0x7f3a1c] + 0x405310 0
                @ [0x401150] < 0x4052a0
                @ [0x401150] > 0x405400 0xc8
                @ [0x401150] ! 0x405400 0xffffffffffff
                @ [0x401150] + (nil) 0xffffffffffffffff
                - 0x1000
                - 0x405310
                + 0x405400 0x8
                @ ./demo:[0x4011""");
        assertThat(log.steps())
                .extracting(Operation::text)
                .containsExactly("alloc p1 100", "realloc p1 200", "free p1", "alloc p3 8");
        assertThat(String.join("\n", log.notes()))
                .contains("cut short", "1 call for 0 bytes", "2 calls that failed", "never allocated", "added a free");
    }

    @Test
    void aBadLogIsRefusedAtItsLine() {
        assertThatThrownBy(() -> open("t.log", "server started\n"))
                .hasMessageContaining("t.log:1: this is not an mtrace log");
        assertThatThrownBy(() -> open("t.mtrace", "= Start\n+ 0x10 0x8\n+ 0x20\n= End\n"))
                .hasMessageContaining("t.mtrace:3: '+ 0x20' is not");
        assertThatThrownBy(() -> open("t.mtrace", "= Start\n> 0x10 0x8\n"))
                .hasMessageContaining("t.mtrace:2: a realloc needs");
    }

    @ParameterizedTest
    @EnumSource(AllocatorKind.class)
    void aTraceGetsTheSmallestPoolThatSuitsItsAllocator(AllocatorKind allocator) throws IOException {
        Scenario fitted = open("t.script", "a 0 600\na 1 600\nf 0\na 2 900\nf 1\na 3 5000\n")
                .withAllocator(allocator);
        long size = fitted.pool().size().orElseThrow();
        assertThat(fitted.steps()).allMatch(fitted.pool().dryRun()::perform);
        assertThat(fitted.steps().stream()
                        .allMatch(fitted.pool()
                                .withSize(OptionalLong.of(size / 2))
                                .dryRun()::perform))
                .isFalse();
    }

    @Test
    void aGivenSizeStaysUnderAnotherAllocator() throws IOException {
        Path file = Files.writeString(folder.resolve("t.script"), "a 0 600\n");
        assertThat(AllocationTrace.scenario(file, OptionalLong.of(1024), Progress.NONE)
                        .withAllocator(AllocatorKind.PYTORCH)
                        .pool()
                        .size())
                .hasValue(1024);
    }

    private Scenario open(String name, String text) throws IOException {
        return AllocationTrace.scenario(
                Files.writeString(folder.resolve(name), text), OptionalLong.empty(), Progress.NONE);
    }
}
