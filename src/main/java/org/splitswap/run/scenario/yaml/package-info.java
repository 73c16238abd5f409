/**
 * Scenario files to records and back, with errors by line.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.run.scenario.yaml;

import org.jspecify.annotations.NullMarked;
