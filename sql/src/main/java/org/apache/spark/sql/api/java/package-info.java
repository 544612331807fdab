/** The interfaces of user functions, by their number of arguments. */
@NullMarked
package org.apache.spark.sql.api.java;

import org.jspecify.annotations.NullMarked;
