package dev.spindle.sql.function.json;

import com.fasterxml.jackson.core.JsonParser;
import dev.spindle.core.common.SpindleException;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.function.binding.Invocation;
import dev.spindle.sql.function.kernel.Cursor;
import dev.spindle.sql.function.kernel.Kernels;
import dev.spindle.sql.schema.Schemas;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads a JSON document as a struct, an array or a map. */
final class FromJson implements Kernels.ToObject {
  private final Type type;
  private final JsonReading reading;
  private final @Nullable JsonReading soleElement;
  private final boolean failsFast;

  /** The field that gets the text of a flawed document, or -1. */
  private final int corruptIndex;

  private FromJson(Type type, JsonOptions options, boolean failsFast) {
    this.type = type;
    this.reading = new JsonReading(type, options);
    this.soleElement =
        type.kind() == Kind.ARRAY && type.part(0).kind() == Kind.STRUCT
            ? new JsonReading(type.part(0), options)
            : null;
    this.failsFast = failsFast;
    this.corruptIndex =
        Field.names(type.fields())
            .indexOf(options.find("columnNameOfCorruptRecord").orElse("_corrupt_record"));
  }

  static Expression bind(Invocation call) {
    Type type = allNullable(Schemas.parseType(call.constantText(1)));
    JsonOptions options = JsonOptions.of(call, 2);
    String mode = options.find("mode").orElse("PERMISSIVE").toUpperCase(Locale.ROOT);
    if (type.layout() != Layout.NESTED) {
      throw call.failure("yields a struct, an array or a map, and not " + type);
    } else if (!mode.equals("PERMISSIVE") && !mode.equals("FAILFAST")) {
      throw call.failure("has the modes PERMISSIVE and FAILFAST, but not " + mode);
    }
    FromJson function = new FromJson(type, options, mode.equals("FAILFAST"));
    if (function.corruptIndex >= 0 && type.part(function.corruptIndex).kind() != Kind.STRING) {
      throw call.failure("needs a string as the field for corrupt records");
    }
    return call.computing(type, function);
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

  @Override
  public @Nullable Object apply(Cursor in) {
    JsonReading.Outcome outcome = new JsonReading.Outcome();
    Object value;
    try (JsonParser parser = JsonFunctions.open(in)) {
      if (parser.nextToken() == null) {
        return null;
      }
      value =
          soleElement != null && parser.isExpectedStartObjectToken()
              ? new @Nullable Object[] {soleElement.read(parser, outcome)}
              : reading.read(parser, outcome);
    } catch (IOException e) {
      value = null;
    }
    if (value != null && !outcome.flawed) {
      return value;
    } else if (failsFast) {
      throw new SpindleException(
          "The JSON text "
              + in.text(0)
              + " cannot be read as "
              + type
              + ". Set the option mode to PERMISSIVE to get nulls instead.");
    } else if (type.kind() != Kind.STRUCT) {
      return value instanceof Object[] ? value : null;
    }
    @Nullable Object[] fields =
        value instanceof Object[] partial ? partial : new Object[type.fields().size()];
    if (corruptIndex >= 0) {
      fields[corruptIndex] = in.bytes(0);
    }
    return fields;
  }
}
