/**
 * Reads the allocation traces of real programs as a pool's steps.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.run.scenario.importer;

import org.jspecify.annotations.NullMarked;
