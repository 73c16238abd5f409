package org.splitswap.runtime.lang;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes functions {@code unsigned stir(unsigned seed)} that mix all the whole-number types, operators and statements,
 * and do nothing that C leaves undefined, given that signed numbers wrap round.
 */
final class RandomPrograms {
    private static final List<String> TYPES = List.of(
            "signed char",
            "unsigned char",
            "short",
            "unsigned short",
            "int",
            "unsigned",
            "long long",
            "unsigned long long",
            "_Bool");
    private static final List<String> NUMBERS = List.of(
            "0",
            "1",
            "2",
            "7",
            "255",
            "'a'",
            "65535",
            "2147483647",
            "2147483648",
            "0x80000000",
            "4294967295u",
            "3LL",
            "0xffffffffffffffff",
            "5ull");
    private static final int VARIABLES = 6;

    private final Random random;
    private final String name;
    private int counters;

    private RandomPrograms(long seed, String name) {
        random = new Random(seed);
        this.name = name;
    }

    static String write(long seed, String name) {
        return new RandomPrograms(seed, name).functions();
    }

    private String functions() {
        String variables = IntStream.range(0, VARIABLES)
                .mapToObj(i ->
                        "%s v%s = seed * %su >> %s;\n".formatted(pick(TYPES), i, random.nextInt(Integer.MAX_VALUE), i))
                .collect(Collectors.joining());
        return """
                %2$s %1$s_inner(%3$s a, %4$s *b) { if (a & 1) return a - *b; for (int i = 0; i < (a & 6); i++) if (i > (*b & 3)) return i; return ~a; }
                unsigned %1$s(unsigned seed) {
                unsigned long long sum = 0;
                %4$s a[4] = {seed, 3};
                %5$s%6$s
                return sum ^ sum >> 32;
                }
                """.formatted(name, pick(TYPES), pick(TYPES), pick(TYPES), variables, statements(12, 3, false));
    }

    private String statements(int count, int depth, boolean inLoop) {
        return IntStream.range(0, count)
                .mapToObj(i -> statement(depth, inLoop) + "\nsum = sum * 31 + " + expression(1) + ";\n")
                .collect(Collectors.joining());
    }

    private String statement(int depth, boolean inLoop) {
        String counter = "i" + counters++;
        return switch (random.nextInt(depth == 0 ? 5 : 10)) {
            case 0 -> target() + " = " + expression(3) + ";";
            case 1 -> target() + " " + pick(List.of("+=", "-=", "*=", "^=", "|=", "&=")) + " " + expression(2) + ";";
            case 2 ->
                "sum += %s %s %s%s;"
                        .formatted(expression(1), pick(List.of("&&", "||")), target(), pick(List.of("++", "--")));
            case 3 -> target() + pick(List.of(" >>= 3;", " /= 3;", " %= -5;", " <<= 2;"));
            case 4 ->
                "if ((%s & 7) == 1) %s;"
                        .formatted(
                                expression(1),
                                pick(
                                        inLoop
                                                ? List.of("break", "continue", "break", "continue", "return sum")
                                                : List.of("sum++", "sum--", "return sum")));
            case 5, 6 ->
                "if (%s & 1) {\n%s} else {\n%s}"
                        .formatted(expression(2), statements(2, depth - 1, inLoop), statements(1, depth - 1, inLoop));
            case 7 ->
                "for (int %1$s = %2$s & 3; %1$s < 4; %1$s++) {\nint own[2] = {%1$s};\n%3$ssum += own[0];}"
                        .formatted(counter, expression(1), statements(2, depth - 1, true));
            case 8 ->
                "{ int %1$s = %2$s & 3; do {\n%3$s} while (%1$s--); }"
                        .formatted(counter, expression(1), statements(2, depth - 1, true));
            default ->
                "switch (%s & 3) {\ncase 1: %sdefault: %sbreak;\ncase 2: %s}"
                        .formatted(
                                expression(1),
                                statements(1, depth - 1, inLoop),
                                statements(1, depth - 1, inLoop),
                                statements(1, depth - 1, inLoop));
        };
    }

    private String target() {
        return random.nextInt(4) == 0 ? "a[v0 & 3]" : "v" + random.nextInt(VARIABLES);
    }

    private String expression(int depth) {
        if (depth == 0) {
            return random.nextInt(4) == 0 ? pick(NUMBERS) : target();
        }
        String a = expression(depth - 1);
        String b = expression(random.nextInt(depth));
        return "("
                + switch (random.nextInt(11)) {
                    case 0 -> pick(List.of("-", "~", "!", "+")) + a;
                    case 1 -> "(" + pick(TYPES) + ") " + a;
                    case 2 -> a + pick(List.of(" << ", " >> ")) + "(" + b + " & 31)";
                    case 3 -> a + pick(List.of(" / ", " % ")) + pick(List.of("", "-")) + "((" + b + " & 255) + 2)";
                    case 4 -> a + " & 2 ? " + b + " : " + expression(depth - 1);
                    case 5 -> name + "_inner(" + a + ", &a[" + b + " & 3])";
                    case 6 -> a + pick(List.of(" < ", " <= ", " > ", " >= ", " == ", " != ", " && ", " || ")) + b;
                    default ->
                        a
                                + pick(List.of(" + ", " - ", " * ", " & ", " | ", " ^ "))
                                + b
                                + pick(List.of(" + ", " * ", " ^ "))
                                + expression(0);
                }
                + ")";
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
