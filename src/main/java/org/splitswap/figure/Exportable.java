package org.splitswap.figure;

/** A figure that can stand alone in a file. */
public interface Exportable {
    String title();

    Palette palette();

    Figure figure();
}
