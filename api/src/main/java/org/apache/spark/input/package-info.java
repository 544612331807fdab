/** What {@code binaryFiles} returns. */
@NullMarked
package org.apache.spark.input;

import org.jspecify.annotations.NullMarked;
