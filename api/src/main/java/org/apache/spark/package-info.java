/**
 * Spark's public names for the context, its settings and what tasks see. This package and those
 * under it hold signatures and delegation, written independently; the logic is in {@code
 * dev.spindle}. Members that Spark lacks say that they are for the engine, and programs should not
 * call them.
 */
@NullMarked
package org.apache.spark;

import org.jspecify.annotations.NullMarked;
