/** Runs an application's Kryo set-up code for the engine's codecs. */
@NullMarked
package dev.spindle.api.kryo;

import org.jspecify.annotations.NullMarked;
