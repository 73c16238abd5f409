package org.splitswap.runtime.lang;

import java.util.function.Supplier;
import org.splitswap.runtime.lang.token.CodeFault;

/** A program's text, and the name by which messages call it. */
public record Source(String name, String text) {
    /** Runs a stage, and gives any fault that it finds this file's name. */
    <T> T naming(Supplier<T> stage) {
        try {
            return stage.get();
        } catch (CodeFault fault) {
            throw new SourceException(name, fault.place(), fault.reason());
        }
    }
}
