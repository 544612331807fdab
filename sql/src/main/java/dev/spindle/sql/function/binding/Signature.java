package dev.spindle.sql.function.binding;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.function.cast.Coercion;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * How a function is called, as in {@code round(numeric, int=0)}. A parameter that ends in {@code ?}
 * may be left out, one with {@code =} then has that value, and one that ends in {@code *} stands
 * for any number. A type like {@code string/binary} is the first of these that the argument has or
 * can be cast to. Only a null is cast to a type in capitals. Other names for the function follow
 * its own, each after a space.
 */
public record Signature(String name, String parameterList) {
  /** Adds a signature for each name in the lines. */
  public static void parse(String lines, BiConsumer<String, Signature> found) {
    for (String line : lines.split("\n", 0)) {
      int open = line.indexOf('(');
      String[] names = line.substring(0, open).split(" ", 0);
      Signature signature = new Signature(names[0], line.substring(open + 1, line.length() - 1));
      for (String name : names) {
        found.accept(name, signature);
      }
    }
  }

  /** The values of the parameters that are left out after so many arguments. */
  public List<Literal> defaults(int given) {
    List<Literal> values = new ArrayList<>();
    List<String> parameters = parameters();
    for (int index = given;
        index < parameters.size() && parameters.get(index).contains("=");
        index++) {
      String text = parameters.get(index).substring(parameters.get(index).indexOf('=') + 1);
      if (text.startsWith("'")) {
        values.add(Literal.of(text.substring(1, text.length() - 1)));
      } else if (text.equals("true") || text.equals("false")) {
        values.add(text.equals("true") ? Literal.TRUE : Literal.FALSE);
      } else {
        values.add(Literal.of(Integer.parseInt(text)));
      }
    }
    return values;
  }

  /** Checks the arguments, fills in defaults, and casts each to its parameter's type. */
  public Invocation match(String calledAs, List<Expression> given, ZoneId zone) {
    List<String> parameters = parameters();
    int required = 0;
    while (required < parameters.size()
        && typeOf(parameters.get(required)).equals(parameters.get(required))) {
      required++;
    }
    if (given.size() < required
        || (given.size() > parameters.size() && !parameterList.endsWith("*"))) {
      throw new AnalysisFailure(
          "`%s` takes (%s), but got %d argument%s."
              .formatted(
                  calledAs,
                  parameterList.toLowerCase(Locale.ROOT),
                  given.size(),
                  given.size() == 1 ? "" : "s"));
    }
    List<Expression> arguments = new ArrayList<>(given);
    arguments.addAll(defaults(given.size()));
    for (int index = 0; index < arguments.size(); index++) {
      String expected = typeOf(parameters.get(Math.min(index, parameters.size() - 1)));
      Expression converted = convert(arguments.get(index), expected.split("/", 0), zone);
      if (converted == null) {
        throw new AnalysisFailure(
            "Argument %d of `%s` must be %s, but is %s."
                .formatted(
                    index + 1,
                    calledAs,
                    expected.toLowerCase(Locale.ROOT).replace("/", " or "),
                    arguments.get(index).type()));
      }
      arguments.set(index, converted);
    }
    return new Invocation(name, arguments, zone);
  }

  private List<String> parameters() {
    List<String> parameters = new ArrayList<>();
    int start = 0;
    while (start < parameterList.length()) {
      int comma = parameterList.indexOf(", ", start);
      int end = comma < 0 ? parameterList.length() : comma;
      parameters.add(parameterList.substring(start, end));
      start = end + 2;
    }
    return parameters;
  }

  private static String typeOf(String parameter) {
    int end = 0;
    while (end < parameter.length() && "?*=".indexOf(parameter.charAt(end)) < 0) {
      end++;
    }
    return parameter.substring(0, end);
  }

  private static @Nullable Expression convert(Expression argument, String[] choices, ZoneId zone) {
    Type type = argument.type();
    for (String choice : choices) {
      if (accepts(choice.toLowerCase(Locale.ROOT), type)) {
        return argument;
      }
    }
    for (String choice : choices) {
      Type target =
          castTarget(type.kind() == Kind.NULL ? choice.toLowerCase(Locale.ROOT) : choice, type);
      Optional<Expression> cast =
          target == null ? Optional.empty() : Coercion.implicitCast(argument, target, zone);
      if (cast.isPresent()) {
        return cast.get();
      }
    }
    return null;
  }

  private static boolean accepts(String choice, Type type) {
    return switch (choice) {
      case "any" -> true;
      case "numeric" -> type.isNumeric();
      case "integral" -> type.isIntegral();
      case "interval" -> Coercion.isInterval(type);
      default -> type.kind().sqlName().equals(choice);
    };
  }

  private static @Nullable Type castTarget(String choice, Type type) {
    boolean untyped = type.kind() == Kind.NULL;
    return switch (choice) {
      case "numeric", "double" -> Type.DOUBLE;
      case "integral" -> untyped ? Type.INT : null;
      case "array" -> untyped ? Type.array(Type.NULL, true) : null;
      case "map" -> untyped ? Type.map(Type.NULL, Type.NULL, true) : null;
      case "boolean" -> Type.BOOLEAN;
      case "int" -> Type.INT;
      case "bigint" -> Type.LONG;
      case "string" -> Type.STRING;
      case "binary" -> Type.BINARY;
      case "date" -> Type.DATE;
      case "timestamp" -> Type.TIMESTAMP;
      default -> null;
    };
  }
}
