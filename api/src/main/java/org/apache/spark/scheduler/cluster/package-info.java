/** What listeners are told of executors. */
@NullMarked
package org.apache.spark.scheduler.cluster;

import org.jspecify.annotations.NullMarked;
