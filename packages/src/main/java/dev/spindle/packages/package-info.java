/**
 * {@code --packages}, through Maven Resolver. The distribution keeps this module and its libraries
 * in {@code lib/packages}, which no container and no other submit loads.
 */
@NullMarked
package dev.spindle.packages;

import org.jspecify.annotations.NullMarked;
