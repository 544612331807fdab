/** A context's use of Hadoop. No other class of the API loads Hadoop's until it comes here. */
@NullMarked
package dev.spindle.api.files;

import org.jspecify.annotations.NullMarked;
