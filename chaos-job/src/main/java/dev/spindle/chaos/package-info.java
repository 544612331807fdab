/** The program that {@code spindle chaos} runs. It uses only the public API. */
@NullMarked
package dev.spindle.chaos;

import org.jspecify.annotations.NullMarked;
