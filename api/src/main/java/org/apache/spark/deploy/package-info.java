/** The entry point of callers that submit from within their own JVM. */
@NullMarked
package org.apache.spark.deploy;

import org.jspecify.annotations.NullMarked;
