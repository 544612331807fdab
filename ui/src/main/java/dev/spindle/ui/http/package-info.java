/** A read-only web server on Jetty, in terms of whole calls and replies. */
@NullMarked
package dev.spindle.ui.http;

import org.jspecify.annotations.NullMarked;
