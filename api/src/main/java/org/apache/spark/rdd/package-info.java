/** The handle behind Java's RDDs. */
@NullMarked
package org.apache.spark.rdd;

import org.jspecify.annotations.NullMarked;
