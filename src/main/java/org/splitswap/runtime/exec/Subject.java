package org.splitswap.runtime.exec;

import java.util.Optional;

/** What a task is, in the terms of whoever made it. The executor only passes it on in events. */
public interface Subject {
    /** A short name, such as "upload 3". */
    String name();

    /** The name of the pool block that it works on, if it has just one. */
    default Optional<String> blockName() {
        return Optional.empty();
    }
}
