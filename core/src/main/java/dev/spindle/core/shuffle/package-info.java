/**
 * Moves pairs between stages, and combines, groups and sorts them. Pairs stay encoded in pages;
 * each operator reserves memory first and spills when it is refused.
 */
@NullMarked
package dev.spindle.core.shuffle;

import org.jspecify.annotations.NullMarked;
