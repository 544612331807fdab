/** Windows and user functions, under Spark's names. */
@NullMarked
package org.apache.spark.sql.expressions;

import org.jspecify.annotations.NullMarked;
