package org.splitswap.sched;

/** What a task is, in the terms of whoever made it. The executor only passes it on in events. */
public interface Subject {
    /** A short name, such as "upload 3". */
    String name();
}
