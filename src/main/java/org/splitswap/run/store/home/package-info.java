/**
 * The small files of a user's own folder. Each has a schema of its own and a version.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.run.store.home;

import org.jspecify.annotations.NullMarked;
