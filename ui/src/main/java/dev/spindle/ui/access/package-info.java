/**
 * Who is calling, and whether they may look. Users are named by a proxy that has authenticated
 * them.
 */
@NullMarked
package dev.spindle.ui.access;

import org.jspecify.annotations.NullMarked;
