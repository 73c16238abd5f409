/**
 * Stored JSON, read strictly: a field that is missing or of the wrong type is an error.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.run.store.json;

import org.jspecify.annotations.NullMarked;
