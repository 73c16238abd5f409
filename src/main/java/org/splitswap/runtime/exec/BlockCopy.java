package org.splitswap.runtime.exec;

import java.util.Optional;
import org.splitswap.runtime.memory.Copier;

/** The task that copies a block's bytes to their new place. */
public record BlockCopy(Copier.Copy copy) implements Subject {
    @Override
    public String name() {
        return "copy of " + copy.name();
    }

    @Override
    public Optional<String> blockName() {
        return Optional.of(copy.name());
    }
}
