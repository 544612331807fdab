/** What tasks measure. */
@NullMarked
package org.apache.spark.executor;

import org.jspecify.annotations.NullMarked;
