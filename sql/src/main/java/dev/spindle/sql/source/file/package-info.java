/**
 * What all formats of files share: listing, partition folders, packing files into tasks, and
 * saving.
 */
@NullMarked
package dev.spindle.sql.source.file;

import org.jspecify.annotations.NullMarked;
