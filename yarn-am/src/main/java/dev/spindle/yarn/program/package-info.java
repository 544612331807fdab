/**
 * The user's program in the driver's JVM: what it is, running its main method, and telling how it
 * ended. The same for every master and deploy mode, and free of YARN.
 */
@NullMarked
package dev.spindle.yarn.program;

import org.jspecify.annotations.NullMarked;
