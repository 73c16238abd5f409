package org.splitswap.ui;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.splitswap.runtime.geo.read.AmbiguousFileException;
import org.splitswap.runtime.geo.read.Columns;

/** A data file that can be read in more than one way, and how to go on once the user has chosen. */
public record AmbiguousFile(AmbiguousFileException cause, Consumer<UnaryOperator<Columns>> retry) {
    public void chooseCoordinates(String x, String y) {
        retry.accept(old -> new Columns(Optional.of(x), Optional.of(y), old.name()));
    }

    public void chooseName(String name) {
        retry.accept(old -> new Columns(old.x(), old.y(), Optional.of(name)));
    }
}
