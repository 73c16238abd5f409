package org.splitswap.run.engine;

import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.device.DeviceException;

/** Words for whatever stopped a run, in place of a stack trace. */
public final class Failures {
    /** A failure in another process, which has put it into words already. */
    public static final class Explained extends RuntimeException {
        public Explained(String words) {
            super(words);
        }
    }

    private Failures() {}

    public static String explain(Throwable failure) {
        if (failure instanceof BadInputException
                || failure instanceof DeviceException
                || failure instanceof Explained) {
            return String.valueOf(failure.getMessage());
        }
        if (failure instanceof OutOfMemoryError) {
            return "This needs more than the %s of Java heap that is available; start Java with a larger -Xmx."
                    .formatted(Sizes.format(Runtime.getRuntime().maxMemory()));
        }
        Throwable cause = failure instanceof ExceptionInInitializerError && failure.getCause() != null
                ? failure.getCause()
                : failure;
        return "SplitSwap failed: " + cause
                + Stream.of(cause.getStackTrace())
                        .filter(place -> place.getClassName().startsWith("org.splitswap"))
                        .findFirst()
                        .map(place -> " (in " + place + ")")
                        .orElse("");
    }
}
