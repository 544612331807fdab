package dev.spindle.sql.function;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.type.Field;
import java.util.List;

/**
 * A function that yields any number of rows for each row.
 *
 * @param outer whether a row that yields none is kept, with nulls in these fields
 * @param rows an array of the values if there is one field, and else of structs of the fields
 */
public record Generator(List<Field> fields, boolean outer, Expression rows) {}
