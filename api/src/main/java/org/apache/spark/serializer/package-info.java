/** The serializers that {@code spark.serializer} names, and the hook for registering with Kryo. */
@NullMarked
package org.apache.spark.serializer;

import org.jspecify.annotations.NullMarked;
