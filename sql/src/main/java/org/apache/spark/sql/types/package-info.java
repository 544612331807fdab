/** The types of columns, under Spark's names. */
@NullMarked
package org.apache.spark.sql.types;

import org.jspecify.annotations.NullMarked;
