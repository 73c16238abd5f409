package org.splitswap.runtime.simt;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.lang.Source;

/**
 * All that is needed to run a kernel, in the interpreter or on a device. Running it changes nothing here.
 *
 * @param macros defined before the first line
 * @param arguments in the order of the kernel's parameters
 */
public record Launch(
        Source source,
        Map<String, String> macros,
        String kernel,
        KernelLaunch.Range range,
        List<LaunchArgument> arguments) {
    public Launch {
        macros = Collections.unmodifiableMap(new TreeMap<>(macros));
        arguments = List.copyOf(arguments);
    }
}
