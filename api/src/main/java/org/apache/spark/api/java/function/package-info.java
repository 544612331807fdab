/**
 * The functions that programs pass to RDDs. Where their shape allows, they extend the engine's own
 * interfaces, so that the engine calls them directly.
 */
@NullMarked
package org.apache.spark.api.java.function;

import org.jspecify.annotations.NullMarked;
