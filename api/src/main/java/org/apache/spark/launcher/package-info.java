/** Starts, watches and stops an application from another JVM. */
@NullMarked
package org.apache.spark.launcher;

import org.jspecify.annotations.NullMarked;
