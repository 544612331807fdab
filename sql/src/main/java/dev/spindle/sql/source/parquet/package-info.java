/**
 * Parquet. Footers, page headers, codecs and statistics are parquet-java's. The values in a page
 * are decoded straight into vectors and encoded straight from them, which its record API cannot do.
 */
@NullMarked
package dev.spindle.sql.source.parquet;

import org.jspecify.annotations.NullMarked;
