/**
 * Random samples. A seed is fixed on the driver and each partition's is derived from it, so a task
 * that runs again picks the same records. The generators and the order of their draws are chosen so
 * that a seed picks the records that it picks on Spark.
 */
@NullMarked
package dev.spindle.api.sample;

import org.jspecify.annotations.NullMarked;
