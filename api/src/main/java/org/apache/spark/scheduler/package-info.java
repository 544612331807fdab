/** Listeners, and the events that they are told of. */
@NullMarked
package org.apache.spark.scheduler;

import org.jspecify.annotations.NullMarked;
