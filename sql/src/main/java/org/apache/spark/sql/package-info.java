/** DataFrames and Datasets, under Spark's names. */
@NullMarked
package org.apache.spark.sql;

import org.jspecify.annotations.NullMarked;
