package dev.spindle.core.codec;

import dev.spindle.core.common.SpindleException;
import java.io.NotSerializableException;

/** A value that has to leave its JVM holds an object that cannot. */
public final class NotSerializableFailure extends SpindleException {
  NotSerializableFailure(String message, NotSerializableException cause) {
    super(message, cause);
  }
}
