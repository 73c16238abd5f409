package org.splitswap.runtime.geo.read;

import java.util.Optional;

/** What a user has chosen: the columns of a table that hold the coordinates, and the property that names a polygon. */
public record Columns(Optional<String> x, Optional<String> y, Optional<String> name) {
    public static final Columns USUAL = new Columns(Optional.empty(), Optional.empty(), Optional.empty());

    /** Whether a name in a file is the one that the user typed. */
    static boolean isSame(String typed, String name) {
        return typed.strip().equalsIgnoreCase(name.strip());
    }
}
