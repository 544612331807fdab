package dev.spindle.sql.function;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.function.binding.Invocation;
import dev.spindle.sql.function.logic.Choices;
import dev.spindle.sql.function.logic.Predicates;
import dev.spindle.sql.function.nested.Elements;
import dev.spindle.sql.function.nested.Maps;
import dev.spindle.sql.function.nested.Structs;
import dev.spindle.sql.function.number.Arithmetic;

/** The classes that bind functions. None is loaded before one of its functions is called. */
enum Family {
  PREDICATES(Predicates.SIGNATURES),
  CHOICES(Choices.SIGNATURES),
  ARITHMETIC(Arithmetic.SIGNATURES),
  STRUCTS(Structs.SIGNATURES),
  ELEMENTS(Elements.SIGNATURES),
  MAPS(Maps.SIGNATURES);

  private final String signatures;

  Family(String signatures) {
    this.signatures = signatures;
  }

  String signatures() {
    return signatures;
  }

  Expression bind(Invocation call) {
    return switch (this) {
      case PREDICATES -> Predicates.bind(call);
      case CHOICES -> Choices.bind(call);
      case ARITHMETIC -> Arithmetic.bind(call);
      case STRUCTS -> Structs.bind(call);
      case ELEMENTS -> Elements.bind(call);
      case MAPS -> Maps.bind(call);
    };
  }
}
