/** Staging an application's files, submitting it to YARN and following it to its end. */
@NullMarked
package dev.spindle.yarn.client;

import org.jspecify.annotations.NullMarked;
