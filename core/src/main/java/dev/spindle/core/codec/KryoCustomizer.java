package dev.spindle.core.codec;

import com.esotericsoftware.kryo.Kryo;
import dev.spindle.core.settings.Settings;
import java.util.ServiceLoader;

/**
 * Runs the user's Kryo set-up code, whose types belong to the API. Found with {@link
 * ServiceLoader}.
 */
public interface KryoCustomizer {
  /** Returns {@code kryo}, or another instance that came from {@link Codecs#newKryo}. */
  Kryo customize(Kryo kryo, Settings settings, ClassLoader loader);
}
