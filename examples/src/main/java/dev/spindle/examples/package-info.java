/** Programs that use only Spark's Java API, and so run on Spark as they do on Spindle. */
@NullMarked
package dev.spindle.examples;

import org.jspecify.annotations.NullMarked;
