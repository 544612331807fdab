/**
 * The ApplicationMaster process. It keeps executors running, and gives YARN the final status. In
 * cluster mode it also runs the program; in client mode it takes orders over a stream.
 */
@NullMarked
package dev.spindle.yarn.am;

import org.jspecify.annotations.NullMarked;
