/** Programs as users write them, which the integration tests submit. */
@NullMarked
package com.example;

import org.jspecify.annotations.NullMarked;
