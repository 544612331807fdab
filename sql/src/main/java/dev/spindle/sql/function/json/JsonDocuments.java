package dev.spindle.sql.function.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import dev.spindle.core.common.SpindleException;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.function.binding.Invocation;
import dev.spindle.sql.function.kernel.Cursor;
import dev.spindle.sql.function.kernel.Kernels;
import dev.spindle.sql.function.value.Zone;
import dev.spindle.sql.schema.Schemas;
import dev.spindle.sql.text.JsonSyntax;
import dev.spindle.sql.text.JsonValueReader;
import dev.spindle.sql.text.JsonValueWriter;
import dev.spindle.sql.text.TextFormats;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Converts between JSON documents and structs, arrays or maps. */
final class JsonDocuments {
  private static final List<String> OPTIONS =
      List.of(
          "mode",
          "dateFormat",
          "timestampFormat",
          "timestampNTZFormat",
          "timeZone",
          "ignoreNullFields",
          "columnNameOfCorruptRecord");

  private static final JsonFactory FACTORY = JsonSyntax.factory(JsonSyntax.USUAL);

  private JsonDocuments() {}

  static Expression toJson(Invocation call) {
    Map<String, String> options = options(call, 1);
    TextFormats formats = formats(call, options);
    boolean omitsNulls = !"false".equalsIgnoreCase(options.get("ignoreNullFields"));
    Type type = call.type(0);
    return call.returning(
        Type.STRING,
        true,
        (arguments, batch) -> {
          JsonValueWriter writer = new JsonValueWriter(type, formats, omitsNulls);
          return Kernels.toObject(Type.STRING, in -> write(writer, in.get(0)))
              .evaluate(arguments, batch);
        });
  }

  static Expression fromJson(Invocation call) {
    Type type = allNullable(Schemas.parseType(call.constantText(1)));
    Map<String, String> options = options(call, 2);
    TextFormats formats = formats(call, options);
    String mode = options.getOrDefault("mode", "PERMISSIVE").toUpperCase(Locale.ROOT);
    int corrupt =
        Field.names(type.fields())
            .indexOf(options.getOrDefault("columnNameOfCorruptRecord", "_corrupt_record"));
    if (type.layout() != Layout.NESTED) {
      throw call.failure("yields a struct, an array or a map, and not " + type);
    } else if (!mode.equals("PERMISSIVE") && !mode.equals("FAILFAST")) {
      throw call.failure("has the modes PERMISSIVE and FAILFAST, but not " + mode);
    } else if (corrupt >= 0 && type.part(corrupt).kind() != Kind.STRING) {
      throw call.failure("needs a string as the field for corrupt records");
    }
    boolean failsFast = mode.equals("FAILFAST");
    // Refuses a type or a pattern that cannot be read before anything runs.
    var unused = new JsonValueReader(type, formats);
    return call.returning(
        type,
        true,
        (arguments, batch) -> {
          Reading reading = new Reading(type, formats, failsFast, corrupt);
          return Kernels.toObject(type, reading::read).evaluate(arguments, batch);
        });
  }

  private static byte[] write(JsonValueWriter writer, @Nullable Object value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator json = FACTORY.createGenerator(bytes)) {
      writer.write(value, json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** Reads a constant map of strings, if the call has that argument. */
  private static Map<String, String> options(Invocation call, int index) {
    Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    if (index < call.count()
        && call.cast(index, Type.map(Type.STRING, Type.STRING, true)).constant(index)
            instanceof Object[] entries) {
      for (int at = 0; at < entries.length; at += 2) {
        String name = new String((byte[]) entries[at], UTF_8);
        if (OPTIONS.stream().noneMatch(name::equalsIgnoreCase)) {
          throw call.failure(
              "does not support the option " + name + ", only " + String.join(", ", OPTIONS));
        } else if (entries[at + 1] instanceof byte[] value) {
          options.put(name, new String(value, UTF_8));
        }
      }
    }
    return options;
  }

  private static TextFormats formats(Invocation call, Map<String, String> options) {
    String zone = options.get("timeZone");
    return TextFormats.of(
        zone == null ? call.zone() : Zone.parse(zone),
        name -> Optional.ofNullable(options.get(name)),
        false);
  }

  private static Type allNullable(Type type) {
    List<Field> fields =
        type.fields().stream()
            .map(field -> new Field(field.name(), allNullable(field.type()), true))
            .toList();
    return type.kind() == Kind.MAP
        ? Type.map(type.part(0), fields.get(1).type(), true)
        : new Type(type.kind(), type.precision(), type.scale(), fields);
  }

  /** Reads the documents of one batch. */
  private static final class Reading {
    private final Type type;
    private final JsonValueReader whole;

    /** An object alone may stand for an array of structs. */
    private final @Nullable JsonValueReader element;

    private final boolean failsFast;

    /** The field that gets the text of a flawed document, or -1. */
    private final int corrupt;

    Reading(Type type, TextFormats formats, boolean failsFast, int corrupt) {
      this.type = type;
      this.whole = new JsonValueReader(type, formats);
      this.element =
          type.kind() == Kind.ARRAY && type.part(0).kind() == Kind.STRUCT
              ? new JsonValueReader(type.part(0), formats)
              : null;
      this.failsFast = failsFast;
      this.corrupt = corrupt;
    }

    @Nullable Object read(Cursor in) {
      Object value = null;
      String problem;
      try (JsonParser parser = FACTORY.createParser(in.data(0), in.start(0), in.length(0))) {
        if (parser.nextToken() == null) {
          return null;
        }
        JsonValueReader reader =
            element != null && parser.isExpectedStartObjectToken() ? element : whole;
        Object read = reader.read(parser);
        value = reader.equals(whole) ? read : new @Nullable Object[] {read};
        problem = value == null && reader.problem() == null ? "It is empty." : reader.problem();
      } catch (IOException e) {
        problem = "It is not valid JSON.";
      }
      if (problem == null) {
        return value;
      } else if (failsFast) {
        throw new SpindleException(
            "from_json cannot read %s as %s. %s The mode PERMISSIVE gives nulls instead."
                .formatted(in.text(0), type, problem));
      } else if (type.kind() != Kind.STRUCT) {
        return value;
      }
      @Nullable Object[] fields =
          value instanceof Object[] partial ? partial : new Object[type.fields().size()];
      if (corrupt >= 0) {
        fields[corrupt] = in.bytes(0);
      }
      return fields;
    }
  }
}
