/**
 * The driver's end of the web UI: it keeps a port, and loads the server only once somebody
 * connects.
 */
@NullMarked
package dev.spindle.core.web;

import org.jspecify.annotations.NullMarked;
