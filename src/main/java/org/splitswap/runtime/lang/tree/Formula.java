package org.splitswap.runtime.lang.tree;

/** What an operator or a built-in function computes in one lane, from the bits of up to three operands. */
@FunctionalInterface
public interface Formula {
    long apply(long a, long b, long c);

    /** One that takes far longer than an addition, so that a limit on steps is still a limit on time. */
    record Slow(Formula inner) implements Formula {
        @Override
        public long apply(long a, long b, long c) {
            return inner.apply(a, b, c);
        }
    }
}
