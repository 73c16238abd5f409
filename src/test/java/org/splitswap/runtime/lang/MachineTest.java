package org.splitswap.runtime.lang;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.base.Resources;

class MachineTest {
    @ParameterizedTest
    @CsvSource({
        "serial, 19",
        "whole-sets, 24",
        "buffer-by-buffer, 24",
        "swap-chain, 27",
        "chunk-by-chunk, 65",
        "stage-by-stage, 65"
    })
    void theBundledLoopsMakeTheirCalls(String name, int count) {
        List<LibraryCall> calls = new ArrayList<>();
        String text = Resources.text("/loops/" + name + ".c");
        Hosts.run(Hosts.start(text), calls::add);
        assertThat(calls)
                .hasSize(count)
                .allSatisfy(call -> assertThat(text.lines().toList().get(call.line() - 1))
                        .contains(call.function().name() + "("));
    }

    @Test
    void variablesAreThoseInScopeAtTheCall() {
        Machine machine = Hosts.start("""
                int total = 7;
                typedef struct { buffer in; float2 pan; } set;
                void host(void) {
                    queue q = new_queue();
                    event e[20] = {0};
                    set s;
                    s.in = new_input();
                    int unset, x = 1;
                    { int gone = 2; }
                    { bool x = true; event *p = &e[2]; e[1] = upload(q, 0, s.in); event last = render(0, s.in); }
                }
                int later;
                """);
        List<List<Variable>> seen = new ArrayList<>();
        Hosts.run(machine, call -> seen.add(machine.variables(Hosts.NAMES)));
        assertThat(seen.get(0)).containsExactly(new Variable("total", "7"));
        assertThat(seen.get(3))
                .map(variable -> variable.name() + " = " + variable.value())
                .containsExactly(
                        "total = 7",
                        "q = queue 1",
                        "e = {0, event 3, " + "0, ".repeat(14) + "…}",
                        "s = {in = buffer 2, pan = (?, ?)}",
                        "unset = ?",
                        "x = true",
                        "p = &e[2]");
        assertThat(seen.get(3).get(1)).isSameAs(seen.get(1).get(1));
        assertThat(seen.get(3).get(3)).isSameAs(seen.get(2).get(3));
    }

    @Test
    void aHandleIsNamedAfterItsOutermostHolder() {
        Machine machine = Hosts.start("""
                void drain(queue any) { finish(any); }
                void host(void) {
                    queue one = new_queue(), q[3];
                    struct { int n; queue own[1]; } s[2];
                    q[2] = new_queue();
                    s[1].own[0] = new_queue();
                    drain(one); drain(q[2]); drain(s[1].own[0]); drain(new_queue()); finish(new_queue());
                }
                """);
        List<String> holders = new ArrayList<>();
        Hosts.run(machine, call -> {
            if (call.function().name().equals("finish")) {
                holders.add(machine.holderOf("queue", call.argument(0)).orElse("none"));
            }
        });
        assertThat(holders).containsExactly("one", "q[2]", "s[1].own[0]", "any", "none");
    }

    @Test
    void linesAreReportedOnceForEachStretch() {
        Machine machine = Hosts.start("""
                void host(void) {
                    for (int f = 0; f < 2; f++) {
                        if (f > 0)
                            f += 0;
                        next_tick();
                    }
                }
                """);
        List<String> lines = new ArrayList<>();
        Hosts.run(machine, call -> lines.add(machine.takeLinesRun().toString()));
        assertThat(lines).containsExactly("{2, 3, 5}", "{2, 3, 4, 5}");
    }

    @Test
    void resolvingLeavesOutOnlyConditionalsAndTheirDeadBranches() {
        String text =
                "// top\r\n#define A 1\n\n#if A && SETS > 2\n\nno\n#if 1\nno\n#endif\n\n#elif defined(SETS) /* two\nlines */\n\n  yes // kept\n\n  #else\nno\n#endif\n\nend";
        assertThat(Conditionals.resolve(text, Hosts.MACROS))
                .isEqualTo("// top\r\n#define A 1\n\n\n  yes // kept\n\n\nend");
    }

    @Test
    void theHighlighterNamesEachPart() {
        String text = "#define n 2\nfor (event e = wait(n, SETS, 'c', 0x1f) x /* open";
        assertThat(Highlighter.spans(text, Hosts.LIBRARY))
                .map(span -> span.kind() + " " + text.substring(span.start(), span.end()))
                .containsExactly(
                        "DIRECTIVE #define",
                        "MACRO n",
                        "NUMBER 2",
                        "KEYWORD for",
                        "TYPE event",
                        "CALL wait",
                        "MACRO n",
                        "MACRO SETS",
                        "STRING 'c'",
                        "NUMBER 0x1f",
                        "COMMENT /* open");
    }
}
