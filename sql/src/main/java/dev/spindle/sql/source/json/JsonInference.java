package dev.spindle.sql.source.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.spindle.hdfs.text.Line;
import dev.spindle.sql.source.file.TypeGuesser;
import dev.spindle.sql.source.line.BadRecords;
import dev.spindle.sql.source.line.LineInput;
import dev.spindle.sql.source.line.Lines;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the narrowest schema that holds all records. A struct's fields are in the order of their
 * names.
 */
record JsonInference(boolean primitivesAsString, boolean prefersDecimal, boolean dropsAllNull)
    implements Serializable {
  static final String NO_OBJECT = "The record is no JSON object.";

  List<Field> fields(LineInput input, JsonRecords.Rules rules) {
    Shape all = new Shape();
    List<Shape> parts = input.each(lines -> shapeOf(lines, rules));
    if (parts.isEmpty()) {
      throw input.lacksSchema("JSON");
    }
    parts.forEach(all::merge);
    if (all.fields == null) {
      return List.of();
    }
    return finish(all).map(Type::fields).orElse(List.of());
  }

  /** What has been seen at one place. It is a string once it has had values of different sorts. */
  private static final class Shape implements Serializable {
    private Type scalar = Type.NULL;
    private @Nullable Map<String, Shape> fields;
    private @Nullable Shape element;

    Shape field(String name) {
      if (fields == null) {
        fields = new HashMap<>();
      }
      return fields.computeIfAbsent(name, unused -> new Shape());
    }

    void merge(Shape other) {
      scalar = TypeGuesser.common(scalar, other.scalar);
      if (other.fields != null) {
        fields = fields == null ? new HashMap<>() : fields;
        other.fields.forEach((name, shape) -> field(name).merge(shape));
      }
      if (other.element != null) {
        element = element == null ? new Shape() : element;
        element.merge(other.element);
      }
    }
  }

  private Shape shapeOf(Lines lines, JsonRecords.Rules rules) throws IOException {
    Shape root = new Shape();
    JsonRecords.Visitor visitor =
        new JsonRecords.Visitor() {
          private Shape record = root;

          @Override
          public @Nullable String visit(JsonParser parser, Line text) throws IOException {
            if (parser.currentToken() != JsonToken.START_OBJECT) {
              parser.skipChildren();
              return NO_OBJECT;
            }
            // A record that turns out to be no JSON must leave no trace, unless that ends the job.
            record = rules.bad().mode() == BadRecords.Mode.FAILFAST ? root : new Shape();
            add(parser, JsonToken.START_OBJECT, record);
            return null;
          }

          @Override
          public void keepMalformed(Line text, boolean isJson) {
            root.field(rules.bad().column()).scalar = Type.STRING;
          }

          @Override
          public void keep() {
            if (record != root) {
              root.merge(record);
            }
          }
        };
    JsonRecords records = new JsonRecords(lines, rules);
    boolean more = true;
    while (more) {
      more = records.next(visitor);
    }
    return root;
  }

  private void add(JsonParser parser, JsonToken token, Shape shape) throws IOException {
    if (token == JsonToken.START_OBJECT) {
      shape.fields = shape.fields == null ? new HashMap<>() : shape.fields;
      for (String name; (name = parser.nextFieldName()) != null; ) {
        add(parser, parser.nextToken(), shape.field(name));
      }
    } else if (token == JsonToken.START_ARRAY) {
      Shape element = shape.element == null ? new Shape() : shape.element;
      shape.element = element;
      for (JsonToken item; (item = parser.nextToken()) != JsonToken.END_ARRAY; ) {
        add(parser, item, element);
      }
    } else if (shape.scalar.kind() != Kind.STRING) {
      shape.scalar = TypeGuesser.common(shape.scalar, scalar(parser, token));
    }
  }

  private Type scalar(JsonParser parser, JsonToken token) throws IOException {
    if (token == JsonToken.VALUE_NULL
        || (token == JsonToken.VALUE_STRING && parser.getTextLength() == 0)) {
      return Type.NULL;
    } else if (token == JsonToken.VALUE_STRING || primitivesAsString) {
      return Type.STRING;
    } else if (token.isBoolean()) {
      return Type.BOOLEAN;
    } else if (token == JsonToken.VALUE_NUMBER_INT
        && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
      return Type.LONG;
    } else if (token == JsonToken.VALUE_NUMBER_FLOAT && (!prefersDecimal || parser.isNaN())) {
      return Type.DOUBLE;
    }
    BigDecimal value = parser.getDecimalValue();
    int scale = Math.max(0, value.scale());
    long precision = Math.max(0L, (long) value.precision() - value.scale()) + scale;
    return precision <= Type.MAX_PRECISION
        ? Type.decimal((int) Math.max(1, precision), scale)
        : Type.DOUBLE;
  }

  /** Returns nothing for a place that holds no information. */
  private Optional<Type> finish(Shape shape) {
    int sorts =
        (shape.scalar.kind() == Kind.NULL ? 0 : 1)
            + (shape.fields == null ? 0 : 1)
            + (shape.element == null ? 0 : 1);
    if (sorts != 1) {
      return sorts == 0 && dropsAllNull ? Optional.empty() : Optional.of(Type.STRING);
    } else if (shape.element != null) {
      return finish(shape.element).map(element -> Type.array(element, true));
    } else if (shape.fields == null) {
      return Optional.of(shape.scalar);
    }
    List<Field> fields = new ArrayList<>();
    new TreeMap<>(shape.fields)
        .forEach(
            (name, part) ->
                finish(part).ifPresent(type -> fields.add(new Field(name, type, true))));
    return fields.isEmpty() ? Optional.empty() : Optional.of(Type.struct(fields));
  }
}
