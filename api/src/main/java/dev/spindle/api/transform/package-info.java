/** The transformations, composed from the engine's few primitives. */
@NullMarked
package dev.spindle.api.transform;

import org.jspecify.annotations.NullMarked;
