/**
 * Saved runs. They have a schema of their own and a version.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.run.store;

import org.jspecify.annotations.NullMarked;
