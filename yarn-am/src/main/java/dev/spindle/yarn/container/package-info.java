/**
 * What goes into a container: its size, files, credentials and command. Shared by the submitter,
 * which describes the ApplicationMaster's container, and the ApplicationMaster, which describes
 * executors'.
 */
@NullMarked
package dev.spindle.yarn.container;

import org.jspecify.annotations.NullMarked;
