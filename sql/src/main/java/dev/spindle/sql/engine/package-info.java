/** The way in for sessions: runs, explains and caches plans. */
@NullMarked
package dev.spindle.sql.engine;

import org.jspecify.annotations.NullMarked;
