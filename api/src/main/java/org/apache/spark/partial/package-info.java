/** The results of approximate actions. */
@NullMarked
package org.apache.spark.partial;

import org.jspecify.annotations.NullMarked;
