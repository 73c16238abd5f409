package org.splitswap.runtime.lang.tree;

/** What an operator or a built-in function computes in one lane, from the bits of up to three operands. */
@FunctionalInterface
public interface Formula {
    long apply(long a, long b, long c);
}
