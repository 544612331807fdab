/** Tells the program's listeners of the engine's events, in the types that they expect. */
@NullMarked
package dev.spindle.api.listener;

import org.jspecify.annotations.NullMarked;
