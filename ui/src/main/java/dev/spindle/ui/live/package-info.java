/** The web UI of a running application, in its driver. */
@NullMarked
package dev.spindle.ui.live;

import org.jspecify.annotations.NullMarked;
