/** Accumulators, task listeners and small helpers. */
@NullMarked
package org.apache.spark.util;

import org.jspecify.annotations.NullMarked;
