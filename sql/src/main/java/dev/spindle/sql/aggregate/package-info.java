/** Aggregate functions, each as the running state of many groups at once. */
@NullMarked
package dev.spindle.sql.aggregate;

import org.jspecify.annotations.NullMarked;
