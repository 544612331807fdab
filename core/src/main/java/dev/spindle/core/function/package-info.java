/**
 * The shapes of user functions. The API's function interfaces extend these, so the engine calls a
 * user's lambda with no adapter between.
 */
@NullMarked
package dev.spindle.core.function;

import org.jspecify.annotations.NullMarked;
