/** Values as JSON and CSV hold them, for the data sources and for the functions on JSON. */
@NullMarked
package dev.spindle.sql.text;

import org.jspecify.annotations.NullMarked;
