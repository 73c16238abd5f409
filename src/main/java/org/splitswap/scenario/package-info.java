/**
 * Scenario files as validated records, with errors by line.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.scenario;

import org.jspecify.annotations.NullMarked;
