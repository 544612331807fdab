/**
 * The driver's side of YARN, the same in both deploy modes.
 *
 * <p>A YARN application belongs to the program, not to one context. So the final status can follow
 * the program's exit, and a second context reuses the application.
 */
@NullMarked
package dev.spindle.yarn.backend;

import org.jspecify.annotations.NullMarked;
