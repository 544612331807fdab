/**
 * Typed settings. Each is declared once, with its key, default and help, in a class whose name ends
 * in {@code Settings}; the reference page is generated from those declarations.
 */
@NullMarked
package dev.spindle.core.settings;

import org.jspecify.annotations.NullMarked;
