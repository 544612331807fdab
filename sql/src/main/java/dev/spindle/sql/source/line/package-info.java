/**
 * What the formats that consist of lines share, whether the lines come from files or from a dataset
 * of strings, and the plainest of them, text.
 */
@NullMarked
package dev.spindle.sql.source.line;

import org.jspecify.annotations.NullMarked;
