/** Copies of users' values, for the places where sharing one object would give a wrong answer. */
@NullMarked
package dev.spindle.api.value;

import org.jspecify.annotations.NullMarked;
