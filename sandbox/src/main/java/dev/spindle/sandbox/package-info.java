/**
 * {@code spindle sandbox}: Hadoop's own daemons in one JVM, for trying and testing. Containers are
 * real processes, and see none of this module's jars.
 */
@NullMarked
package dev.spindle.sandbox;

import org.jspecify.annotations.NullMarked;
