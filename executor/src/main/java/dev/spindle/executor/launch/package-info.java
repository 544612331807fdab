/**
 * What every launcher needs to start one of Spindle's JVMs: its flags, its arguments, the loader of
 * the user's classes and the meaning of its exit code.
 */
@NullMarked
package dev.spindle.executor.launch;

import org.jspecify.annotations.NullMarked;
