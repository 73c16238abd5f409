package org.splitswap.runtime.memory.caching;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/**
 * What is known of a real program, beside its requests.
 *
 * @param origins by the name of the request
 * @param cardKnown whether the pool's size is what the card really had for this program, and not just enough
 */
public record Recording(Map<String, PythonLine> origins, boolean cardKnown) {
    public Recording {
        origins = Collections.unmodifiableMap(new HashMap<>(origins));
    }
}
