/**
 * What a scenario's tasks do on a device: cluster, or only take their time.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.run.engine.tasks;

import org.jspecify.annotations.NullMarked;
