/** A session's views, under Spark's names. */
@NullMarked
package org.apache.spark.sql.catalog;

import org.jspecify.annotations.NullMarked;
