/**
 * Sentences about a launch: what its warps do, and what is wrong with it.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.show.narrate.launch;

import org.jspecify.annotations.NullMarked;
