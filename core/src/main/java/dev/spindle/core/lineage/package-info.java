/**
 * The graph of RDDs on the driver, and the flat plans that stages of it are shipped as. No walk of
 * the graph recurses, so it may be thousands of steps deep.
 */
@NullMarked
package dev.spindle.core.lineage;

import org.jspecify.annotations.NullMarked;
