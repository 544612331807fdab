/** Contexts and RDDs, as Java programs use them. */
@NullMarked
package org.apache.spark.api.java;

import org.jspecify.annotations.NullMarked;
