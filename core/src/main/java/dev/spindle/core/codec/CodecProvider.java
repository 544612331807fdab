package dev.spindle.core.codec;

import dev.spindle.core.settings.Settings;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/**
 * Lets another module encode classes that are not {@code Serializable}. Providers are found with
 * {@link ServiceLoader} when the first such class is met, and must be thread-safe.
 */
public interface CodecProvider {
  /** Returns null for a class that is not this provider's. Every JVM must answer alike. */
  @Nullable LeafCodec codecFor(Class<?> type, Settings settings, ClassLoader loader);
}
