/** What the driver tells the person who waits for it: progress, and a summary at the end. */
@NullMarked
package dev.spindle.core.event.console;

import org.jspecify.annotations.NullMarked;
