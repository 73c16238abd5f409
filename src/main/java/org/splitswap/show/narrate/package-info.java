/**
 * Turns events into sentences.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.show.narrate;

import org.jspecify.annotations.NullMarked;
