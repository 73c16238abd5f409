package org.splitswap.runtime.lang.token;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How tightly C's binary operators bind. */
public final class Precedence {
    private static final List<String> LOOSEST_FIRST =
            List.of("||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >>", "+ -", "* / %");
    private static final Map<String, Integer> LEVELS = new HashMap<>();

    static {
        for (int level = 0; level < LOOSEST_FIRST.size(); level++) {
            for (String symbol : LOOSEST_FIRST.get(level).split(" ", -1)) {
                LEVELS.put(symbol, level + 1);
            }
        }
    }

    private Precedence() {}

    /** From 1 upwards, or 0 for a token that is no binary operator. */
    public static int of(Token token) {
        return LEVELS.getOrDefault(token.text(), 0);
    }
}
