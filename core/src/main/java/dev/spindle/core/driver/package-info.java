/**
 * The context of one application: it wires lineage, scheduler and backend together, and runs jobs.
 */
@NullMarked
package dev.spindle.core.driver;

import org.jspecify.annotations.NullMarked;
