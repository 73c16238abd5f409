package org.splitswap.runtime.cluster;

import org.splitswap.runtime.geo.Atlas;

/** The kernel that labels a workload's points: a bundled one, or the user's own. */
public sealed interface KernelChoice permits KernelKind, OwnKernel {
    Labeller on(Atlas atlas);
}
