package dev.spindle.api.listener;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.event.EventSettings;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkException;
import org.apache.spark.scheduler.SparkListenerInterface;
import org.jspecify.annotations.Nullable;

/** Makes the listeners that the settings name. */
public final class ExtraListeners {
  private ExtraListeners() {}

  public static List<SparkListenerInterface> create(
      List<String> classNames, Supplier<SparkConf> conf) {
    List<SparkListenerInterface> listeners = new ArrayList<>();
    for (String name : classNames) {
      try {
        Class<?> type = Class.forName(name, true, Thread.currentThread().getContextClassLoader());
        if (!SparkListenerInterface.class.isAssignableFrom(type)) {
          throw refusal(name, "does not extend SparkListener", null);
        }
        listeners.add((SparkListenerInterface) construct(type, conf));
      } catch (ClassNotFoundException e) {
        throw refusal(name, "is not on the class path. Add its jar with --jars", e);
      } catch (InvocationTargetException e) {
        throw refusal(name, "failed in its constructor: " + e.getCause(), e.getCause());
      } catch (ReflectiveOperationException e) {
        throw refusal(
            name,
            "needs to be public, with a public constructor that takes a SparkConf or nothing",
            e);
      }
    }
    return listeners;
  }

  private static Object construct(Class<?> type, Supplier<SparkConf> conf)
      throws ReflectiveOperationException {
    try {
      return type.getConstructor(SparkConf.class).newInstance(conf.get());
    } catch (NoSuchMethodException e) {
      return type.getConstructor().newInstance();
    }
  }

  private static RuntimeException refusal(String name, String problem, @Nullable Throwable cause) {
    return Unchecked.rethrow(
        new SparkException(
            EventSettings.EXTRA_LISTENERS.key() + " names " + name + ", which " + problem + ".",
            cause));
  }
}
