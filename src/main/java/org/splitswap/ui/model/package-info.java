/**
 * The window's view models: read-only properties and verbs, and no controls.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.ui.model;

import org.jspecify.annotations.NullMarked;
