/**
 * Where tables come from and go to: the interface that each format implements, and what a read or a
 * write asks of it.
 */
@NullMarked
package dev.spindle.sql.source;

import org.jspecify.annotations.NullMarked;
