/** Statistics, histograms and estimates. */
@NullMarked
package dev.spindle.api.statistics;

import org.jspecify.annotations.NullMarked;
