/**
 * Runs {@code yarn-submit} as a child of another program's JVM.
 *
 * <p>That JVM may have its own Hadoop and logging, and may forbid {@code System.exit}, as Oozie's
 * does. So nothing of the engine runs in it, and this package loads no other jar of Spindle's. Its
 * exceptions are the JDK's for that reason.
 */
@NullMarked
package dev.spindle.api.launcher;

import org.jspecify.annotations.NullMarked;
