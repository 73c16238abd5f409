package org.splitswap.run.result;

import java.util.OptionalLong;

/**
 * Other pools in which a failed request succeeds. Each was found by replaying the operations up to that request.
 *
 * @param isSmallest whether every smaller pool was tried too
 * @param alsoMaxBlock whether that pool only helps with {@code maxBlock} as well
 */
public record Advice(
        OptionalLong poolSize, boolean isSmallest, OptionalLong minBlock, OptionalLong maxBlock, boolean alsoMaxBlock) {
    public static final Advice NONE =
            new Advice(OptionalLong.empty(), false, OptionalLong.empty(), OptionalLong.empty(), false);
}
