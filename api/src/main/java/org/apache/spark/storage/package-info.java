/** The levels at which RDDs are cached. */
@NullMarked
package org.apache.spark.storage;

import org.jspecify.annotations.NullMarked;
