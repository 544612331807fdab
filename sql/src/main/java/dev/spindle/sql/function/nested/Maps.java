package dev.spindle.sql.function.nested;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.spindle.core.common.SpindleException;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.function.binding.Invocation;
import dev.spindle.sql.function.binding.Prepared;
import dev.spindle.sql.function.cast.Coercion;
import dev.spindle.sql.function.kernel.Kernels;
import dev.spindle.sql.function.value.Formatters;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Values;
import dev.spindle.sql.vector.Vector;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Functions of maps. A key is never null and never repeated. */
public final class Maps {
  public static final String SIGNATURES =
      """
      map(any*)
      map_from_arrays(array, array)
      map_from_entries(array)
      map_concat(map*)
      map_keys(map)
      map_values(map)
      map_entries(map)
      map_contains_key(map, any)
      str_to_map(string, string=',', string=':')
      """;

  private Maps() {}

  public static Expression bind(Invocation call) {
    return switch (call.name()) {
      case "map" -> create(call);
      case "map_from_arrays" -> fromArrays(call);
      case "map_from_entries" -> fromEntries(call);
      case "map_concat" -> concat(call.unified());
      case "map_keys" -> side(call, 0);
      case "map_values" -> side(call, 1);
      case "map_entries" -> entries(call);
      case "map_contains_key" ->
          keyed(call).mapping(Type.BOOLEAN, in -> find(in.parts(0), in.get(1)) >= 0);
      case "str_to_map" -> fromText(call);
      default -> throw call.unknown();
    };
  }

  public static Expression entries(Invocation call) {
    return call.mapping(
        Type.array(Type.struct(call.type(0).fields()), false),
        in -> {
          Object[] entries = new Object[in.parts(0).length / 2];
          Arrays.setAll(
              entries, entry -> Arrays.copyOfRange(in.parts(0), 2 * entry, 2 * entry + 2));
          return entries;
        });
  }

  static Expression value(Invocation call) {
    return keyed(call)
        .computing(
            call.type(0).part(1),
            in -> {
              int found = find(in.parts(0), in.get(1));
              return found < 0 ? null : in.parts(0)[found + 1];
            });
  }

  /** Gives the map's keys and the one that is sought the same type. */
  private static Invocation keyed(Invocation call) {
    Type map = call.type(0);
    Type key =
        Coercion.commonType(List.of(map.part(0), call.type(1))).orElseThrow(call::wrongTypes);
    if (map.part(0).kind() == Kind.STRING && key.kind() != Kind.STRING) {
      key = Type.STRING;
    }
    return call.cast(0, Type.map(key, map.part(1), map.fields().get(1).nullable())).cast(1, key);
  }

  private static int find(@Nullable Object[] map, @Nullable Object key) {
    for (int at = 0; at < map.length; at += 2) {
      if (Values.compare(map[at], key) == 0) {
        return at;
      }
    }
    return -1;
  }

  private static Expression create(Invocation call) {
    if (call.count() % 2 != 0) {
      throw call.failure("takes keys and values in turn");
    } else if (call.count() == 0) {
      return new Literal(new Object[0], Type.map(Type.NULL, Type.NULL, false));
    }
    Invocation keys = alternate(call, 0);
    Invocation values = alternate(call, 1);
    call.requireOrdered(keys.type(0));
    Type type = Type.map(keys.type(0), values.type(0), values.anyNullable());
    List<Expression> parts =
        IntStream.range(0, call.count())
            .mapToObj(index -> (index % 2 == 0 ? keys : values).get(index / 2))
            .toList();
    return call.with(parts)
        .returning(
            type, false, Kernels.toObjectWithNulls(type, in -> checked(type, Structs.all(in))));
  }

  private static Invocation alternate(Invocation call, int first) {
    return call.with(
            IntStream.range(0, call.count() / 2)
                .mapToObj(entry -> call.get(2 * entry + first))
                .toList())
        .unified();
  }

  private static Expression fromArrays(Invocation call) {
    Type type =
        Type.map(
            call.type(0).part(0), call.type(1).part(0), call.type(1).fields().get(0).nullable());
    call.requireOrdered(type.part(0));
    return call.mapping(
        type,
        in -> {
          int size = in.parts(0).length;
          if (size != in.parts(1).length) {
            throw new SpindleException(
                "map_from_arrays got " + size + " keys but " + in.parts(1).length + " values.");
          }
          @Nullable Object[] map = new Object[2 * size];
          for (int at = 0; at < map.length; at++) {
            map[at] = in.parts(at % 2)[at / 2];
          }
          return checked(type, map);
        });
  }

  private static Expression fromEntries(Invocation call) {
    Field entry = call.type(0).fields().get(0);
    if (entry.type().kind() != Kind.STRUCT || entry.type().fields().size() != 2) {
      throw call.failure("needs an array of structs of two fields, but got " + call.type(0));
    }
    Type type =
        Type.map(
            entry.type().part(0), entry.type().part(1), entry.type().fields().get(1).nullable());
    call.requireOrdered(type.part(0));
    return call.returning(
        type,
        call.anyNullable() || entry.nullable(),
        Kernels.toObject(
            type,
            in -> {
              @Nullable Object[] map = flatten(in.parts(0));
              return map == null ? null : checked(type, map);
            }));
  }

  private static Expression concat(Invocation call) {
    if (call.count() == 0) {
      return new Literal(new Object[0], Type.map(Type.STRING, Type.STRING, true));
    }
    Type type = call.type(0);
    return call.mapping(type, in -> checked(type, requireNonNull(flatten(Structs.all(in)))));
  }

  /** The parts of all the values, or null if one of the values is. */
  static @Nullable Object @Nullable [] flatten(@Nullable Object[] values) {
    List<@Nullable Object> all = new ArrayList<>();
    for (Object value : values) {
      if (value == null) {
        return null;
      }
      all.addAll(Arrays.asList((Object[]) value));
    }
    return all.toArray();
  }

  private static Expression side(Invocation call, int side) {
    return call.mapping(
        Type.array(call.type(0).part(side), true),
        in -> {
          @Nullable Object[] values = new Object[in.parts(0).length / 2];
          for (int entry = 0; entry < values.length; entry++) {
            values[entry] = in.parts(0)[2 * entry + side];
          }
          return values;
        });
  }

  private static Expression fromText(Invocation call) {
    Prepared<Pattern> between = new Prepared<>(call, 1, Pattern::compile);
    Prepared<Pattern> within = new Prepared<>(call, 2, Pattern::compile);
    Type type = Type.map(Type.STRING, Type.STRING, true);
    return call.mapping(
        type,
        in -> {
          String[] entries = between.get(in).split(in.text(0), -1);
          @Nullable Object[] map = new Object[2 * entries.length];
          for (int entry = 0; entry < entries.length; entry++) {
            String[] pair = within.get(in).split(entries[entry], 2);
            for (int side = 0; side < pair.length; side++) {
              map[2 * entry + side] = pair[side].getBytes(UTF_8);
            }
          }
          return checked(type, map);
        });
  }

  static @Nullable Object[] checked(Type type, @Nullable Object[] map) {
    Set<Object> keys = new TreeSet<>(Values::compare);
    for (int at = 0; at < map.length; at += 2) {
      Object key = map[at];
      if (key == null) {
        throw new SpindleException("The key of a map cannot be null.");
      } else if (!keys.add(key)) {
        Type keyType = type.part(0);
        throw new SpindleException(
            "The key "
                + Formatters.text(
                    keyType, ZoneOffset.UTC, Vector.constant(keyType.layout(), key, 1), 0)
                + " occurs twice in one map. Remove the duplicates first.");
      }
    }
    return map;
  }
}
