/**
 * What the browser loads: the static files, and for each page a piece of the status model as JSON.
 * That JSON is private to the scripts of the same release.
 */
@NullMarked
package dev.spindle.ui.page;

import org.jspecify.annotations.NullMarked;
