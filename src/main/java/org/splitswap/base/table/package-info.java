/**
 * Splits a table's text into rows and fields, and tells a stray quote from one that encloses a field.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.base.table;

import org.jspecify.annotations.NullMarked;
