/** The rows that Java programs construct. */
@NullMarked
package org.apache.spark.sql.catalyst.expressions;

import org.jspecify.annotations.NullMarked;
