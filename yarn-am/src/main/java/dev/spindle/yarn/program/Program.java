package dev.spindle.yarn.program;

import dev.spindle.core.settings.Settings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * What {@code yarn-submit} was asked to run.
 *
 * @param mainClass empty until it has been read from the jar's manifest
 * @param jars the driver's copies: the application's jar, then the others. Empty until fetched.
 */
public record Program(
    String mainClass, List<Path> jars, List<String> arguments, Settings settings) {

  public Program withSettings(Settings otherSettings) {
    return new Program(mainClass, jars, arguments, otherSettings);
  }

  /** Returns the form that passes between two JVMs of the same version of Spindle. */
  public byte[] toBytes() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream output = new DataOutputStream(bytes);
    writeTexts(output, List.of(mainClass));
    writeTexts(output, jars.stream().map(Path::toString).toList());
    writeTexts(output, arguments);
    writeTexts(output, settings.asMap().keySet());
    writeTexts(output, settings.asMap().values());
    return bytes.toByteArray();
  }

  public static Program fromBytes(byte[] bytes) throws IOException {
    DataInputStream input = new DataInputStream(new ByteArrayInputStream(bytes));
    String mainClass = readTexts(input).get(0);
    List<Path> jars = readTexts(input).stream().map(Path::of).toList();
    List<String> arguments = readTexts(input);
    List<String> keys = readTexts(input);
    Iterator<String> values = readTexts(input).iterator();
    Map<String, String> settings = new HashMap<>();
    for (String key : keys) {
      settings.put(key, values.next());
    }
    return new Program(mainClass, jars, arguments, new Settings(settings));
  }

  private static void writeTexts(DataOutputStream output, Collection<String> texts)
      throws IOException {
    output.writeInt(texts.size());
    for (String text : texts) {
      byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
      output.writeInt(encoded.length);
      output.write(encoded);
    }
  }

  private static List<String> readTexts(DataInputStream input) throws IOException {
    List<String> texts = new ArrayList<>();
    for (int left = input.readInt(); left > 0; left--) {
      texts.add(new String(input.readNBytes(input.readInt()), StandardCharsets.UTF_8));
    }
    return texts;
  }
}
