/**
 * Sentences that are true of any host loop, since they take their facts from an event and its call.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.show.narrate.loop;

import org.jspecify.annotations.NullMarked;
