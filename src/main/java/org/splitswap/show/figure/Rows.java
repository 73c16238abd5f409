package org.splitswap.show.figure;

/** What the lanes of a pipeline's timeline stand for. */
public enum Rows {
    STAGE,
    QUEUE,
    ENGINE
}
