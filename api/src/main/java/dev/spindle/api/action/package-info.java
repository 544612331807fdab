/**
 * The actions: jobs whose results come back to the driver. Partial results are merged in the order
 * of their partitions, so an answer never depends on which task ended first.
 */
@NullMarked
package dev.spindle.api.action;

import org.jspecify.annotations.NullMarked;
