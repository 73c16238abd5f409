package org.splitswap.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NativesTest {
    private static final Map<String, String> HEADERS = Map.of(
            "elf-x86", "7f454c4602010100000000000000000003003e00",
            "elf-arm", "7f454c460201010000000000000000000300b700",
            "mach-x86", "cffaedfe07000001030000000600000014000000",
            "mach-arm", "cffaedfe0c000001000000000600000014000000",
            "pe", "4d5a90000300000004000000ffff0000b8000000");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Linux      | amd64   | elf-x86  |
            Linux      | aarch64 | elf-arm  |
            Mac OS X   | x86_64  | mach-x86 |
            Mac OS X   | aarch64 | mach-arm |
            Windows 11 | amd64   | pe       |
            Linux      | aarch64 | elf-x86  | Linux on x86-64, and this Java is for 64-bit Arm; build SplitSwap on this machine.
            Mac OS X   | x86_64  | mach-arm | macOS on 64-bit Arm, and this Java is for x86-64; build SplitSwap on this machine.
            Windows 11 | aarch64 | pe       | Windows on x86-64, and this Java is for 64-bit Arm; use a Java for x86-64.
            Windows 10 | x86     | pe       | Windows on x86-64, and this Java is for x86; use a Java for x86-64.
            """)
    void aMismatchIsOneSentence(String system, String arch, String library, @Nullable String sentence) {
        assertThat(Natives.mismatch(system, arch, HexFormat.of().parseHex(HEADERS.get(library))))
                .isEqualTo(Optional.ofNullable(sentence).map(rest -> "this build's JavaFX is for " + rest));
    }

    @Test
    void theBuildChoseThisMachinesLibraries() {
        assertThat(Natives.mismatch()).isEmpty();
    }
}
