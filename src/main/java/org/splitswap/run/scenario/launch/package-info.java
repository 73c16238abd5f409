/**
 * A launch as a scenario describes it, and the way from that to typed arguments.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.run.scenario.launch;

import org.jspecify.annotations.NullMarked;
