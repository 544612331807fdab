/**
 * The history server: the same pages and JSON, for applications that are replayed from event logs.
 */
@NullMarked
package dev.spindle.ui.history;

import org.jspecify.annotations.NullMarked;
