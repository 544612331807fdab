/** Programs on the DataFrame API, which run unchanged on Spark and on Spindle. */
@NullMarked
package dev.spindle.bench.frames;

import org.jspecify.annotations.NullMarked;
