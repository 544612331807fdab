/**
 * What programs read: JSON on Spark's paths with Spark's field names, and Prometheus metrics. A
 * field that Spindle does not measure is left out rather than given as zero.
 */
@NullMarked
package dev.spindle.ui.rest;

import org.jspecify.annotations.NullMarked;
