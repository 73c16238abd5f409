package org.splitswap.base.trace;

/**
 * A sealed event.
 *
 * @param step counts from 1; the events of one cause share a step
 */
public record Entry(long timeNanos, int step, Event event) {}
