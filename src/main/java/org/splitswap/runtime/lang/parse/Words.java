package org.splitswap.runtime.lang.parse;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.lang.tree.Dialect;
import org.splitswap.runtime.lang.tree.Space;

/** The reserved words. */
public final class Words {
    static final Set<String> BASIC_TYPES =
            Set.of("void", "char", "short", "int", "long", "float", "signed", "unsigned", "_Bool");

    /** They change nothing about what a program computes. */
    static final Set<String> IGNORED = Set.of(
            "volatile", "restrict", "__restrict", "__restrict__", "inline", "__inline", "__inline__", "register");

    private static final Set<String> OTHERS = Set.of(
            "break case const continue default do double else enum extern for goto if return sizeof static struct switch typedef union while __attribute__"
                    .split(" "));
    private static final Map<String, Space> SPACES = Map.of(
            "global",
            Space.GLOBAL,
            "__global",
            Space.GLOBAL,
            "local",
            Space.LOCAL,
            "__local",
            Space.LOCAL,
            "constant",
            Space.CONSTANT,
            "__constant",
            Space.CONSTANT,
            "private",
            Space.PRIVATE,
            "__private",
            Space.PRIVATE);

    private Words() {}

    public static boolean isKeyword(String word, Dialect dialect) {
        return BASIC_TYPES.contains(word)
                || IGNORED.contains(word)
                || OTHERS.contains(word)
                || space(word, dialect) != null
                || marksKernel(word, dialect);
    }

    public static boolean isBasicType(String word) {
        return BASIC_TYPES.contains(word);
    }

    static @Nullable Space space(String word, Dialect dialect) {
        return dialect.kernels() ? SPACES.get(word) : null;
    }

    static boolean marksKernel(String word, Dialect dialect) {
        return dialect.kernels() && (word.equals("kernel") || word.equals("__kernel"));
    }
}
