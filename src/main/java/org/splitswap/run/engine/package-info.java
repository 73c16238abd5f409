/**
 * Turns a scenario and a device into a recorded run.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.run.engine;

import org.jspecify.annotations.NullMarked;
