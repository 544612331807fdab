/** The loops that records run through within a task. Evaluation is lazy and record by record. */
@NullMarked
package dev.spindle.core.pipeline;

import org.jspecify.annotations.NullMarked;
