/**
 * The driver's end of the protocol. A cluster manager starts and ends processes, and leaves
 * everything that is said to them to {@link dev.spindle.executor.driver.DriverServer}.
 */
@NullMarked
package dev.spindle.executor.driver;

import org.jspecify.annotations.NullMarked;
