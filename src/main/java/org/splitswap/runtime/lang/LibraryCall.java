package org.splitswap.runtime.lang;

import org.splitswap.runtime.lang.vm.Memory;
import org.splitswap.runtime.lang.vm.Pause;

/** A call at which a {@link Machine} is suspended. Read its arrays before the machine runs on. */
public final class LibraryCall {
    private final Source source;
    private final Library.Function function;
    private final Pause.AtCall paused;
    private final Memory memory;

    LibraryCall(Source source, Library.Function function, Pause.AtCall paused, Memory memory) {
        this.source = source;
        this.function = function;
        this.paused = paused;
        this.memory = memory;
    }

    public Library.Function function() {
        return function;
    }

    public int line() {
        return paused.call().place().line();
    }

    /** How many arguments it has. */
    public int count() {
        return paused.call().arguments().size();
    }

    public int argument(int index) {
        return (int) paused.argument(index);
    }

    /** The elements behind a pointer argument. It is the program's mistake if they are not all there and set. */
    public int[] array(int index, int length) {
        if (length < 0) {
            throw fault("the number of elements cannot be " + length);
        }
        return source.naming(() -> memory.readInts(
                paused.argument(index), length, paused.call().arguments().get(index)));
    }

    /** A mistake that the library finds, placed at this call. */
    public SourceException fault(String reason) {
        return new SourceException(source.name(), paused.call().place(), reason);
    }
}
