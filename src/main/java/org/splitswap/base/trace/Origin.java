package org.splitswap.base.trace;

/** The place in a program that brought an event about. All the events of one call share the same object. */
public interface Origin {
    /** Counted from 1. */
    int line();
}
