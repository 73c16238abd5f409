/**
 * Saved runs, and the small files of a user's own folder. Every file has a schema of its own and a version.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.run.store;

import org.jspecify.annotations.NullMarked;
