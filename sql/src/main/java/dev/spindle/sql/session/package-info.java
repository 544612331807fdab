/** A session's settings, views and functions, and what running a Dataset takes. */
@NullMarked
package dev.spindle.sql.session;

import org.jspecify.annotations.NullMarked;
