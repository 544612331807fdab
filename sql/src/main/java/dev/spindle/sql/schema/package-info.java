/** Spark's data types as the engine's, and their forms as DDL, JSON and a tree. */
@NullMarked
package dev.spindle.sql.schema;

import org.jspecify.annotations.NullMarked;
