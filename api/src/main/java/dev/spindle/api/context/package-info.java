/** What stands behind a context and a task's view of itself. */
@NullMarked
package dev.spindle.api.context;

import org.jspecify.annotations.NullMarked;
