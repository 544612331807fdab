package dev.spindle.core.scheduler.pool;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.SettingType;
import dev.spindle.core.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads the XML file that declares pools. */
final class AllocationFile {
  private static final String ON_CLASS_PATH = "fairscheduler.xml";

  private AllocationFile() {}

  static Map<String, Pool> read(Settings settings) {
    Optional<String> given = settings.find(PoolSettings.ALLOCATION_FILE);
    String name = given.orElse(ON_CLASS_PATH);
    try (InputStream xml = given.isPresent() ? open(name) : openOnClassPath()) {
      return xml == null ? Map.of() : poolsIn(newParser().parse(xml).getDocumentElement());
    } catch (SAXParseException e) {
      throw refusal(name, "line " + e.getLineNumber() + ": " + e.getMessage(), e);
    } catch (NoSuchFileException e) {
      throw refusal(name, "there is no such file.", e);
    } catch (IllegalArgumentException e) {
      throw refusal(name, String.valueOf(e.getMessage()), e);
    } catch (IOException | SAXException | ParserConfigurationException e) {
      throw refusal(name, e.toString(), e);
    }
  }

  private static InputStream open(String name) throws IOException {
    if (name.startsWith("file:")) {
      return Files.newInputStream(Path.of(URI.create(name.replace(" ", "%20"))));
    }
    if (name.contains("://")) {
      throw new IllegalArgumentException(
          "it must be on the driver's machine. In cluster mode, send it with --files.");
    }
    return Files.newInputStream(Path.of(name));
  }

  private static @Nullable InputStream openOnClassPath() {
    return Objects.requireNonNullElse(
            Thread.currentThread().getContextClassLoader(), AllocationFile.class.getClassLoader())
        .getResourceAsStream(ON_CLASS_PATH);
  }

  /** Without a document type there are no entities, so the file can pull in no other. */
  private static DocumentBuilder newParser() throws ParserConfigurationException {
    DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
    factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
    factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
    DocumentBuilder parser = factory.newDocumentBuilder();
    parser.setErrorHandler(new DefaultHandler()); // The built-in one also prints.
    return parser;
  }

  private static Map<String, Pool> poolsIn(Element root) {
    if (!root.getTagName().equals("allocations")) {
      throw new IllegalArgumentException(
          "it starts with <" + root.getTagName() + ">; expected <allocations>.");
    }
    Map<String, Pool> pools = new HashMap<>();
    NodeList elements = root.getElementsByTagName("pool");
    for (int i = 0; i < elements.getLength(); i++) {
      Element element = (Element) elements.item(i);
      String name = element.getAttribute("name");
      if (name.isBlank()) {
        throw new IllegalArgumentException("a pool has no name.");
      }
      Pool pool =
          new Pool(
              name,
              value(element, "schedulingMode", PoolSettings.MODE.type(), "fifo").equals("fair"),
              value(element, "weight", SettingType.atLeast(1), Pool.DEFAULT_WEIGHT),
              value(element, "minShare", SettingType.atLeast(0), Pool.DEFAULT_MIN_SHARE));
      if (pools.put(name, pool) != null) {
        throw new IllegalArgumentException("pool '" + name + "' is declared twice.");
      }
    }
    return pools;
  }

  private static <T> T value(Element pool, String tag, SettingType<T> type, T otherwise) {
    NodeList found = pool.getElementsByTagName(tag);
    String text = found.getLength() == 0 ? "" : found.item(0).getTextContent().strip();
    try {
      return text.isEmpty() ? otherwise : type.parser().apply(text);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "the %s of pool '%s' is '%s'; expected %s."
              .formatted(tag, pool.getAttribute("name"), text, type.description()),
          e);
    }
  }

  private static SpindleException refusal(String name, String problem, Exception cause) {
    return new SpindleException(
        "Cannot use %s (%s): %s".formatted(name, PoolSettings.ALLOCATION_FILE.key(), problem),
        cause);
  }
}
