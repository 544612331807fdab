/**
 * The jars, files, archives and Maven packages that a submit names: finding them on any file
 * system, and copying those that a driver on this machine needs. Plain local files load nothing of
 * Hadoop's.
 */
@NullMarked
package dev.spindle.yarn.files;

import org.jspecify.annotations.NullMarked;
