package dev.spindle.sql.function;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.function.binding.Invocation;
import dev.spindle.sql.function.json.JsonFunctions;
import dev.spindle.sql.function.logic.Choices;
import dev.spindle.sql.function.logic.Predicates;
import dev.spindle.sql.function.nested.ArrayEdits;
import dev.spindle.sql.function.nested.ArraySearches;
import dev.spindle.sql.function.nested.Elements;
import dev.spindle.sql.function.nested.Maps;
import dev.spindle.sql.function.nested.Structs;
import dev.spindle.sql.function.number.Arithmetic;
import dev.spindle.sql.function.number.Bits;
import dev.spindle.sql.function.number.Generated;
import dev.spindle.sql.function.number.Maths;
import dev.spindle.sql.function.number.Rounding;
import dev.spindle.sql.function.text.Encodings;
import dev.spindle.sql.function.text.Hashes;
import dev.spindle.sql.function.text.Patterns;
import dev.spindle.sql.function.text.Slices;
import dev.spindle.sql.function.text.Strings;
import dev.spindle.sql.function.time.Conversions;
import dev.spindle.sql.function.time.Fields;
import dev.spindle.sql.function.time.Spans;

/** The classes that bind functions. None is loaded before one of its functions is called. */
enum Family {
  PREDICATES(Predicates.SIGNATURES),
  CHOICES(Choices.SIGNATURES),
  ARITHMETIC(Arithmetic.SIGNATURES),
  ROUNDING(Rounding.SIGNATURES),
  MATHS(Maths.SIGNATURES),
  BITS(Bits.SIGNATURES),
  GENERATED(Generated.SIGNATURES),
  SLICES(Slices.SIGNATURES),
  STRINGS(Strings.SIGNATURES),
  PATTERNS(Patterns.SIGNATURES),
  ENCODINGS(Encodings.SIGNATURES),
  HASHES(Hashes.SIGNATURES),
  FIELDS(Fields.SIGNATURES),
  SPANS(Spans.SIGNATURES),
  CONVERSIONS(Conversions.SIGNATURES),
  ARRAY_SEARCHES(ArraySearches.SIGNATURES),
  ARRAY_EDITS(ArrayEdits.SIGNATURES),
  JSON(JsonFunctions.SIGNATURES),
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
      case ROUNDING -> Rounding.bind(call);
      case MATHS -> Maths.bind(call);
      case BITS -> Bits.bind(call);
      case GENERATED -> Generated.bind(call);
      case SLICES -> Slices.bind(call);
      case STRINGS -> Strings.bind(call);
      case PATTERNS -> Patterns.bind(call);
      case ENCODINGS -> Encodings.bind(call);
      case HASHES -> Hashes.bind(call);
      case FIELDS -> Fields.bind(call);
      case SPANS -> Spans.bind(call);
      case CONVERSIONS -> Conversions.bind(call);
      case ARRAY_SEARCHES -> ArraySearches.bind(call);
      case ARRAY_EDITS -> ArrayEdits.bind(call);
      case JSON -> JsonFunctions.bind(call);
      case STRUCTS -> Structs.bind(call);
      case ELEMENTS -> Elements.bind(call);
      case MAPS -> Maps.bind(call);
    };
  }
}
