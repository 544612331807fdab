/**
 * {@code spindle report}: what an application did and what to change, as text, from its event log.
 */
@NullMarked
package dev.spindle.ui.report;

import org.jspecify.annotations.NullMarked;
