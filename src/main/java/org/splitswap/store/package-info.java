/**
 * What users keep: saved runs, settings and progress. Every file has a schema of its own and a version.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.store;

import org.jspecify.annotations.NullMarked;
