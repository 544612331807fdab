package dev.spindle.core.codec;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lists the objects that a serializable object writes, without following them. That shows the
 * inside of JDK classes, which reflection cannot.
 */
final class SerialProbe extends ObjectOutputStream {
  private final List<Object> written = new ArrayList<>();

  private SerialProbe() throws IOException {
    super(OutputStream.nullOutputStream());
    enableReplaceObject(true);
  }

  static SerialProbe create() {
    try {
      return new SerialProbe();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Objects with a {@code writeReplace} method are listed as their replacements. */
  List<Object> partsOf(Object owner) throws IOException {
    try {
      writeObject(owner);
      return written.isEmpty() ? List.of() : new ArrayList<>(written.subList(1, written.size()));
    } finally {
      written.clear();
      reset();
    }
  }

  @Override
  protected @Nullable Object replaceObject(Object object) {
    written.add(object);
    return written.size() == 1 ? object : null;
  }

  @Override
  protected void writeClassDescriptor(ObjectStreamClass descriptor) {}
}
