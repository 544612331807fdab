/** How {@code yarn-submit} talks to a JVM that started it through the launcher API. */
@NullMarked
package dev.spindle.core.launcher;

import org.jspecify.annotations.NullMarked;
