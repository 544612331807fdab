/**
 * {@code spindle sql}: an ordinary program, started by {@code yarn-submit}, that runs statements.
 */
@NullMarked
package dev.spindle.sql.shell;

import org.jspecify.annotations.NullMarked;
