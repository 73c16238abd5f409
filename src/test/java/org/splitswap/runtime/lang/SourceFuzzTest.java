package org.splitswap.runtime.lang;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.base.PastLimitException;
import org.splitswap.base.Progress;
import org.splitswap.base.Resources;
import org.splitswap.runtime.lang.token.Lexer;
import org.splitswap.runtime.lang.token.Token;
import org.splitswap.runtime.lang.tree.ProgramFunction;
import org.splitswap.runtime.simt.Cells;
import org.splitswap.runtime.simt.Launch;
import org.splitswap.runtime.simt.LaunchArgument;
import org.splitswap.runtime.simt.LaunchObserver;
import org.splitswap.runtime.simt.LaunchParameter;
import org.splitswap.runtime.simt.LaunchRunner;

/** No text may give anything but a result or a {@link SourceException}, even on a small stack. */
class SourceFuzzTest {
    private static final long STACK_BYTES = 512 * 1024;
    private static final List<String> FILES = Stream.concat(
                    Stream.of("serial", "whole-sets", "buffer-by-buffer", "swap-chain", "chunk-by-chunk")
                            .map(name -> "/loops/" + name + ".c"),
                    Stream.of("brute", "busy", "count", "draw", "grid", "polygons")
                            .map(name -> "/kernels/" + name + ".cl"))
            .map(Resources::text)
            .toList();
    private static final List<String> WORDS = List.of(
            ("( ) [ ] { } ; , . -> * & = == + - ++ += / % << ? : && ! ~ ... # ## \\ ' \" /* // \n \n#define \n#if \n#else \n#endif \n#undef defined "
                            + "int float void char long unsigned bool float2 int4 event queue struct enum typedef const static sizeof __local __global __constant __kernel __attribute__ _Pragma "
                            + "if else for while do switch case default break continue return 0 1 -1 2147483648 0.5 1e99 'a' NULL FRAMES x xy s0 wait_any min dot select normalize as_int4 atomic_inc barrier “ \0 😀")
                    .split(" "));

    /** Each stands for a kind of operand. They are declared in {@link #OPERANDS_DECLARED}. */
    private static final List<String> OPERANDS = List.of(
            "i c f b v w p q a m s t ps opaque unset 0 1 -1 2.5f NULL nothing() make() (S){1} (int[]){1,2} (float2)(1,2) *ps *opaque"
                    .split(" "));

    private static final String OPERANDS_DECLARED =
            "int i = 1, a[2] = {0}, m[2][2] = {0}, *p = a, (*q)[2] = m, unset; char c = 2; float f = 1; bool b = 1; float2 v = 1; int4 w = 2; S s = {0}, t, *ps = &s; void *opaque = p;";
    private static final List<String> FORMS = List.of(
            ("$+$ $-$ $*$ $/$ $%$ $<<$ $<$ $==$ $&$ $&&$ $||$ $=$ $+=$ $/=$ $,$ $?$:$ -$ !$ ~$ *$ &$ $++ --$ $[$] $.x $.yx $.xxyy $.n $.a $->n $->v sizeof$ (void)$ (int)$ (float2)$ (int4)($,$,$) "
                            + "(int*)$ (long*)$ (int**)$ (S*)$ (S)$ (bool)$ (S){$,$} (int){$} (int4){$,$} take($) min($,$) abs($) clamp($,$,$) dot($,$) normalize($) any($) select($,$,$) isnan($) as_int($) convert_float2($)")
                    .split(" "));

    @Test
    void aFewMutationsAreRefusedOrRun() throws Exception {
        assertThat(onSmallStack(() -> fuzz(1, 60))).isPositive();
    }

    @Test
    @Tag("slow")
    void manyMutationsAreRefusedOrRun() throws Exception {
        assertThat(onSmallStack(() -> fuzz(2, Integer.getInteger("rounds", 1_000))))
                .isGreaterThan(100);
    }

    /** Each row is what comes first, what opens a level, what is innermost, and what closes a level. */
    @ParameterizedTest
    @Tag("slow")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            x =          | (             | x     | )
            x =          | x + (         | x     | )
            x =          | x +           | x     |
            x =          | x &&          | x     |
            x =          | x ? x :       | x     |
            x =          | x,            | x     |
            x =          | x =           | x     |
            x =          | x +=          | x     |
            x =          | !             | x     |
            x =          | (char) (long) | x     |
            x =          | *&            | x     |
            x =          | `sizeof `     | x     |
            x =          | same(         | x     | )
            x =          | min(1,        | x     | )
            x =          | a[            | 0     | ]
            x =          | (int) {       | x     | }
            x =          | sizeof(int[   | 1     | ])
            x =          | (             | x     | + x + x + x + x + x + x + x + x)
            x =          | M(            | x     | )
            v =          |               | v     | .yx
            n =          |               | n     | ->next
            int y =      | {             | 1     | }
            int          | *             | p     |
            int          |               | ` p`  | [1]
            int f        | (int f        | ()    | )
            ``           | struct {      | int i | ; } s
            ``           | {             | ;     | }
            ``           | if (!x)       | x++   |
            ``           | if (x); else  | {}    |
            ``           | for (int i[1] = {0}; !x; x++) | {} |
            ``           | switch (x) { default: | ; | }
            ``           | do {          | ;     | } while (0);
            ¶#if         | (             | 1     | )
            ¶#if         | 1 ? 1 :       | 1     |
            ¶#if         | -             | 1     |
            ``           | ¶#if 1¶       | x++;  | ¶#endif¶
            """)
    void nestingOfAnyDepthIsRefusedOrRun(
            @Nullable String first, @Nullable String open, String core, @Nullable String close) throws Exception {
        String declared = "#define M(a) (a)\n"
                + Hosts.inHost(
                        "int x = 0, a[1] = {0}; float2 v = 0; struct n { struct n *next; } o = {&o}, *n = &o;\n@");

        List<Boolean> ran = new ArrayList<>();
        for (int depth : new int[] {1, 30, 41, 62, 97, 122, 196, 3_000}) {
            String nested = Objects.toString(first, "")
                    + Objects.toString(open, "").repeat(depth)
                    + core
                    + Objects.toString(close, "").repeat(depth);
            ran.add(onSmallStack(() -> survives(declared.replace(
                    "@", nested.replace('¶', '\n') + (nested.startsWith("¶#if") ? "\n#endif\n" : ";")))));
        }
        assertThat(ran).hasSize(8).isSortedAccordingTo(Comparator.reverseOrder());
    }

    @Test
    void whatGrowsWithoutEndMeetsAStatedLimit() throws Exception {
        Map<String, String> limits = Map.of(
                " ".repeat(300_000),
                "262,144 characters",
                chain("#define M%s M%2$s M%2$s\n", 60) + "M60",
                "500,000 words and symbols",
                chain("#define M%s M%s\n", 5_000) + "M5000",
                "128 macros inside each other",
                "#define C(a) a##a\n#define D(a) C(a)\n" + "D(".repeat(40) + "x" + ")".repeat(40),
                "255 characters",
                "typedef int T0;" + chain("typedef T%2$s *T%1$s;", 5_000),
                "16 pointers, arrays and structs",
                "typedef int T0;" + chain("typedef struct { T%2$s a, b, c, d; } T%1$s;", 15),
                "32M",
                Hosts.inHost(chain("int v%s;", 2_000)),
                "1,000 variables in one function",
                Hosts.inHost("int x = 0; x = " + "x + ".repeat(600) + "x;"),
                "200 operations");
        for (Map.Entry<String, String> limit : limits.entrySet()) {
            assertThat(onSmallStack(() -> Hosts.fault(limit.getKey())))
                    .hasMessageContaining("past the limit of " + limit.getValue());
        }
    }

    private static String chain(String link, int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(i -> link.formatted(i, i - 1))
                .collect(Collectors.joining());
    }

    private static <T> T onSmallStack(Supplier<T> work) throws InterruptedException, ExecutionException {
        FutureTask<T> task = new FutureTask<>(work::get);
        new Thread(null, task, "small stack", STACK_BYTES).start();
        return task.get();
    }

    /** Returns how many texts ran to their end. */
    private static int fuzz(long seed, int rounds) {
        Random random = new Random(seed);
        int ran = 0;
        for (int round = 0; round < rounds; round++) {
            String soup = Stream.generate(() -> pick(WORDS, random))
                    .limit(random.nextInt(12))
                    .collect(Collectors.joining(" "));
            String typed =
                    "typedef struct { int n, a[2]; float2 v; } S; void nothing(void) {} S make(void) { S s = {1}; return s; } int take(S s) { return s.n; }\n"
                            + Hosts.inHost(
                                    OPERANDS_DECLARED + expression(random, 1 + random.nextInt(3)) + "; next_tick();");
            for (String text : List.of(
                    mutation(pick(FILES, random), random), random.nextBoolean() ? soup : Hosts.inHost(soup), typed)) {
                ran += survives(text) ? 1 : 0;
            }
        }
        return ran;
    }

    private static String expression(Random random, int depth) {
        if (depth == 0) {
            return "(" + pick(OPERANDS, random) + ")";
        }
        return "("
                + Pattern.compile("\\$")
                        .matcher(pick(FORMS, random))
                        .replaceAll(hole -> expression(random, random.nextInt(depth)))
                + ")";
    }

    private static String mutation(String text, Random random) {
        List<Token> tokens = Lexer.tokens(text);
        Token token = pick(tokens, random);
        List<Token> alike =
                tokens.stream().filter(other -> other.kind() == token.kind()).toList();
        String replacement =
                switch (random.nextInt(6)) {
                    case 0 -> "";
                    case 1 -> pick(WORDS, random);
                    case 2 -> token.text() + " " + pick(WORDS, random);
                    default -> pick(alike, random).text();
                };
        String mutated = text.substring(0, token.place().offset())
                + replacement
                + (random.nextInt(40) == 0 ? "" : text.substring(token.place().end()));
        return random.nextInt(3) == 0 ? mutation(mutated, random) : mutated;
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static boolean survives(String text) {
        try {
            assertThat(Highlighter.spans(text, Hosts.LIBRARY))
                    .allMatch(span -> span.start() < span.end() && span.end() <= text.length());
            if (text.contains("__kernel")) {
                runKernels(text);
            } else {
                runHost(text);
            }
            return Conditionals.resolve(text, Hosts.MACROS).length() <= text.length();
        } catch (SourceException refusal) {
            assertThat(refusal.line()).as(text).isBetween(1, (int) text.lines().count() + 1);
            return false;
        } catch (PastLimitException tooMuchWork) {
            return false;
        } catch (RuntimeException | StackOverflowError crash) {
            throw new AssertionError(text.substring(0, Math.min(text.length(), 5_000)), crash);
        }
    }

    private static void runHost(String text) {
        Machine machine = Hosts.start(text);
        machine.allow(20_000);
        Hosts.run(machine, call -> {
            machine.variables(Hosts.NAMES);
            machine.holderOf("buffer", 2);
        });
    }

    private static void runKernels(String text) {
        KernelProgram program = Kernels.compile(text);
        for (ProgramFunction kernel : program.kernels()) {
            List<LaunchArgument> arguments = LaunchParameter.of(kernel).stream()
                    .<LaunchArgument>map(parameter -> switch (parameter.space()) {
                        case PRIVATE ->
                            new LaunchArgument.Value(parameter.name(), Cells.filled(parameter.type(), 1, i -> 6));
                        case LOCAL -> new LaunchArgument.Local(parameter.name(), parameter.type(), 16);
                        default -> new LaunchArgument.Buffer(parameter.name(), Cells.zeros(parameter.type(), 64));
                    })
                    .toList();
            Launch launch = new Launch(
                    new Source("test.cl", text), Map.of(), kernel.name(), KernelLaunch.Range.of(12, 6, 4), arguments);
            LaunchRunner.run(launch, LaunchRunner.Groups.all(launch), LaunchObserver.NONE, Progress.NONE, 20_000);
        }
    }
}
