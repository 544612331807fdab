/** The {@code spindle check} command. It reads class files and runs none of their code. */
@NullMarked
package dev.spindle.api.check;

import org.jspecify.annotations.NullMarked;
