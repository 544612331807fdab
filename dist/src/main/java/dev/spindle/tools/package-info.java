/** The {@code spindle} command. */
@NullMarked
package dev.spindle.tools;

import org.jspecify.annotations.NullMarked;
