/**
 * Runs jobs on a sandbox while it breaks things, and checks what comes of them. It touches only the
 * files and processes of the sandbox that it started.
 */
@NullMarked
package dev.spindle.sandbox.chaos;

import org.jspecify.annotations.NullMarked;
