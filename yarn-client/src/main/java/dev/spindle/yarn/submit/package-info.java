/**
 * The {@code yarn-submit} command. It takes two JVMs, because the driver's heap and options are
 * among its arguments: {@link dev.spindle.yarn.submit.Launcher} reads the command line and tells
 * the script how to start {@link dev.spindle.yarn.submit.Submit}.
 */
@NullMarked
package dev.spindle.yarn.submit;

import org.jspecify.annotations.NullMarked;
