/**
 * Words for a user's own kernel in the pipeline, for a launch on a real device, and for stepping into a kernel.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.show.narrate.kernel;

import org.jspecify.annotations.NullMarked;
