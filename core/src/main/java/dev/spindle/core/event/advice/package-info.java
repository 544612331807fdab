/**
 * Reads an application's status and says what slows it down, and which line or setting to change.
 */
@NullMarked
package dev.spindle.core.event.advice;

import org.jspecify.annotations.NullMarked;
