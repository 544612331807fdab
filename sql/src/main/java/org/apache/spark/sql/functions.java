package org.apache.spark.sql;

import dev.spindle.sql.syntax.Node;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.apache.spark.sql.api.java.UDF0;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF10;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.api.java.UDF3;
import org.apache.spark.sql.api.java.UDF4;
import org.apache.spark.sql.api.java.UDF5;
import org.apache.spark.sql.api.java.UDF6;
import org.apache.spark.sql.api.java.UDF7;
import org.apache.spark.sql.api.java.UDF8;
import org.apache.spark.sql.api.java.UDF9;
import org.apache.spark.sql.expressions.Aggregator;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Function2;

/** Spark's functions of columns. Each only names a call, which is resolved with its query. */
public final class functions {
  private functions() {}

  public static Column col(String name) {
    return new Column(name);
  }

  public static Column column(String name) {
    return col(name);
  }

  public static Column lit(@Nullable Object value) {
    return Column.of(value);
  }

  public static Column expr(String sql) {
    return new Column(new Node.Text(sql));
  }

  public static Column when(Column condition, @Nullable Object value) {
    return Column.call("when", condition, value);
  }

  public static Column asc(String name) {
    return col(name).asc();
  }

  public static Column asc_nulls_first(String name) {
    return col(name).asc_nulls_first();
  }

  public static Column asc_nulls_last(String name) {
    return col(name).asc_nulls_last();
  }

  public static Column desc(String name) {
    return col(name).desc();
  }

  public static Column desc_nulls_first(String name) {
    return col(name).desc_nulls_first();
  }

  public static Column desc_nulls_last(String name) {
    return col(name).desc_nulls_last();
  }

  public static Column call_function(String name, Column... arguments) {
    return new Column(Node.call(name, Column.nodes(arguments)));
  }

  public static Column call_udf(String name, Column... arguments) {
    return call_function(name, arguments);
  }

  public static Column callUDF(String name, Column... arguments) {
    return call_function(name, arguments);
  }

  public static <U> Dataset<U> broadcast(Dataset<U> dataset) {
    return dataset.hint("broadcast");
  }

  public static <I, B, O> UserDefinedFunction udaf(
      Aggregator<I, B, O> aggregator, Encoder<I> input) {
    return UserDefinedFunction.of(aggregator, input);
  }

  public static UserDefinedFunction udf(UDF0<?> function, DataType result) {
    return UserDefinedFunction.of(function, 0, result);
  }

  public static UserDefinedFunction udf(UDF1<?, ?> function, DataType result) {
    return UserDefinedFunction.of(function, 1, result);
  }

  public static UserDefinedFunction udf(UDF2<?, ?, ?> function, DataType result) {
    return UserDefinedFunction.of(function, 2, result);
  }

  public static UserDefinedFunction udf(UDF3<?, ?, ?, ?> function, DataType result) {
    return UserDefinedFunction.of(function, 3, result);
  }

  public static UserDefinedFunction udf(UDF4<?, ?, ?, ?, ?> function, DataType result) {
    return UserDefinedFunction.of(function, 4, result);
  }

  public static UserDefinedFunction udf(UDF5<?, ?, ?, ?, ?, ?> function, DataType result) {
    return UserDefinedFunction.of(function, 5, result);
  }

  public static UserDefinedFunction udf(UDF6<?, ?, ?, ?, ?, ?, ?> function, DataType result) {
    return UserDefinedFunction.of(function, 6, result);
  }

  public static UserDefinedFunction udf(UDF7<?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
    return UserDefinedFunction.of(function, 7, result);
  }

  public static UserDefinedFunction udf(UDF8<?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
    return UserDefinedFunction.of(function, 8, result);
  }

  public static UserDefinedFunction udf(
      UDF9<?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
    return UserDefinedFunction.of(function, 9, result);
  }

  public static UserDefinedFunction udf(
      UDF10<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType result) {
    return UserDefinedFunction.of(function, 10, result);
  }

  // Aggregates

  public static Column count(Column value) {
    return Column.call("count", value);
  }

  public static TypedColumn<Object, Object> count(String value) {
    return count(col(value)).as(Encoders.scalaLong());
  }

  public static Column sum(Column value) {
    return Column.call("sum", value);
  }

  public static Column sum(String value) {
    return Column.call("sum", col(value));
  }

  public static Column avg(Column value) {
    return Column.call("avg", value);
  }

  public static Column avg(String value) {
    return Column.call("avg", col(value));
  }

  public static Column mean(Column value) {
    return Column.call("avg", value);
  }

  public static Column mean(String value) {
    return Column.call("avg", col(value));
  }

  public static Column min(Column value) {
    return Column.call("min", value);
  }

  public static Column min(String value) {
    return Column.call("min", col(value));
  }

  public static Column max(Column value) {
    return Column.call("max", value);
  }

  public static Column max(String value) {
    return Column.call("max", col(value));
  }

  public static Column first(Column value) {
    return Column.call("first", value);
  }

  public static Column first(String value) {
    return Column.call("first", col(value));
  }

  public static Column first(Column value, boolean ignoreNulls) {
    return Column.call("first", value, ignoreNulls);
  }

  public static Column first(String value, boolean ignoreNulls) {
    return Column.call("first", col(value), ignoreNulls);
  }

  public static Column last(Column value) {
    return Column.call("last", value);
  }

  public static Column last(String value) {
    return Column.call("last", col(value));
  }

  public static Column last(Column value, boolean ignoreNulls) {
    return Column.call("last", value, ignoreNulls);
  }

  public static Column last(String value, boolean ignoreNulls) {
    return Column.call("last", col(value), ignoreNulls);
  }

  public static Column first_value(Column value) {
    return Column.call("first_value", value);
  }

  public static Column first_value(Column value, Column ignoreNulls) {
    return Column.call("first_value", value, ignoreNulls);
  }

  public static Column last_value(Column value) {
    return Column.call("last_value", value);
  }

  public static Column last_value(Column value, Column ignoreNulls) {
    return Column.call("last_value", value, ignoreNulls);
  }

  public static Column any_value(Column value) {
    return Column.call("any_value", value);
  }

  public static Column any_value(Column value, Column ignoreNulls) {
    return Column.call("any_value", value, ignoreNulls);
  }

  public static Column count_if(Column value) {
    return Column.call("count_if", value);
  }

  public static Column bool_and(Column value) {
    return Column.call("bool_and", value);
  }

  public static Column every(Column value) {
    return Column.call("every", value);
  }

  public static Column bool_or(Column value) {
    return Column.call("bool_or", value);
  }

  public static Column some(Column value) {
    return Column.call("some", value);
  }

  public static Column any(Column value) {
    return Column.call("any", value);
  }

  public static Column min_by(Column value, Column order) {
    return Column.call("min_by", value, order);
  }

  public static Column max_by(Column value, Column order) {
    return Column.call("max_by", value, order);
  }

  public static Column collect_list(Column value) {
    return Column.call("collect_list", value);
  }

  public static Column collect_list(String value) {
    return Column.call("collect_list", col(value));
  }

  public static Column array_agg(Column value) {
    return Column.call("array_agg", value);
  }

  public static Column collect_set(Column value) {
    return Column.call("collect_set", value);
  }

  public static Column collect_set(String value) {
    return Column.call("collect_set", col(value));
  }

  public static Column approx_count_distinct(Column value) {
    return Column.call("approx_count_distinct", value);
  }

  public static Column approx_count_distinct(String value) {
    return Column.call("approx_count_distinct", col(value));
  }

  public static Column approx_count_distinct(Column value, double error) {
    return Column.call("approx_count_distinct", value, error);
  }

  public static Column approx_count_distinct(String value, double error) {
    return Column.call("approx_count_distinct", col(value), error);
  }

  public static Column approxCountDistinct(Column value) {
    return Column.call("approx_count_distinct", value);
  }

  public static Column approxCountDistinct(String value) {
    return Column.call("approx_count_distinct", col(value));
  }

  public static Column approxCountDistinct(Column value, double error) {
    return Column.call("approx_count_distinct", value, error);
  }

  public static Column approxCountDistinct(String value, double error) {
    return Column.call("approx_count_distinct", col(value), error);
  }

  public static Column stddev(Column value) {
    return Column.call("stddev", value);
  }

  public static Column stddev(String value) {
    return Column.call("stddev", col(value));
  }

  public static Column std(Column value) {
    return Column.call("std", value);
  }

  public static Column stddev_samp(Column value) {
    return Column.call("stddev_samp", value);
  }

  public static Column stddev_samp(String value) {
    return Column.call("stddev_samp", col(value));
  }

  public static Column stddev_pop(Column value) {
    return Column.call("stddev_pop", value);
  }

  public static Column stddev_pop(String value) {
    return Column.call("stddev_pop", col(value));
  }

  public static Column variance(Column value) {
    return Column.call("variance", value);
  }

  public static Column variance(String value) {
    return Column.call("variance", col(value));
  }

  public static Column var_samp(Column value) {
    return Column.call("var_samp", value);
  }

  public static Column var_samp(String value) {
    return Column.call("var_samp", col(value));
  }

  public static Column var_pop(Column value) {
    return Column.call("var_pop", value);
  }

  public static Column var_pop(String value) {
    return Column.call("var_pop", col(value));
  }

  public static Column skewness(Column value) {
    return Column.call("skewness", value);
  }

  public static Column skewness(String value) {
    return Column.call("skewness", col(value));
  }

  public static Column kurtosis(Column value) {
    return Column.call("kurtosis", value);
  }

  public static Column kurtosis(String value) {
    return Column.call("kurtosis", col(value));
  }

  public static Column corr(Column left, Column right) {
    return Column.call("corr", left, right);
  }

  public static Column corr(String left, String right) {
    return Column.call("corr", col(left), col(right));
  }

  public static Column covar_pop(Column left, Column right) {
    return Column.call("covar_pop", left, right);
  }

  public static Column covar_pop(String left, String right) {
    return Column.call("covar_pop", col(left), col(right));
  }

  public static Column covar_samp(Column left, Column right) {
    return Column.call("covar_samp", left, right);
  }

  public static Column covar_samp(String left, String right) {
    return Column.call("covar_samp", col(left), col(right));
  }

  public static Column median(Column value) {
    return Column.call("median", value);
  }

  public static Column percentile(Column value, Column fraction) {
    return Column.call("percentile", value, fraction);
  }

  public static Column percentile_approx(Column value, Column fraction, Column accuracy) {
    return Column.call("percentile_approx", value, fraction, accuracy);
  }

  public static Column approx_percentile(Column value, Column fraction, Column accuracy) {
    return Column.call("approx_percentile", value, fraction, accuracy);
  }

  public static Column mode(Column value) {
    return Column.call("mode", value);
  }

  public static Column mode(Column value, boolean deterministic) {
    return Column.call("mode", value, deterministic);
  }

  public static Column grouping(Column value) {
    return Column.call("grouping", value);
  }

  public static Column grouping(String value) {
    return Column.call("grouping", col(value));
  }

  public static Column grouping_id(Column... values) {
    return call_function("grouping_id", values);
  }

  public static Column grouping_id(String first, String... others) {
    return grouping_id(Column.named(first, others));
  }

  public static Column countDistinct(Column first, Column... others) {
    return distinct("count", prepend(first, others));
  }

  public static Column countDistinct(String first, String... others) {
    return distinct("count", Column.named(first, others));
  }

  public static Column count_distinct(Column first, Column... others) {
    return distinct("count", prepend(first, others));
  }

  public static Column sumDistinct(Column value) {
    return distinct("sum", value);
  }

  public static Column sumDistinct(String value) {
    return distinct("sum", col(value));
  }

  public static Column sum_distinct(Column value) {
    return distinct("sum", value);
  }

  // Window functions

  public static Column row_number() {
    return Column.call("row_number");
  }

  public static Column rank() {
    return Column.call("rank");
  }

  public static Column dense_rank() {
    return Column.call("dense_rank");
  }

  public static Column percent_rank() {
    return Column.call("percent_rank");
  }

  public static Column cume_dist() {
    return Column.call("cume_dist");
  }

  public static Column ntile(int groups) {
    return Column.call("ntile", groups);
  }

  public static Column lag(Column value, int offset) {
    return Column.call("lag", value, offset, lit(null));
  }

  public static Column lag(String value, int offset) {
    return Column.call("lag", col(value), offset, lit(null));
  }

  public static Column lag(Column value, int offset, @Nullable Object otherwise) {
    return Column.call("lag", value, offset, otherwise);
  }

  public static Column lag(String value, int offset, @Nullable Object otherwise) {
    return Column.call("lag", col(value), offset, otherwise);
  }

  public static Column lag(
      Column value, int offset, @Nullable Object otherwise, boolean ignoreNulls) {
    return Column.call("lag", value, offset, otherwise, ignoreNulls);
  }

  public static Column lead(Column value, int offset) {
    return Column.call("lead", value, offset, lit(null));
  }

  public static Column lead(String value, int offset) {
    return Column.call("lead", col(value), offset, lit(null));
  }

  public static Column lead(Column value, int offset, @Nullable Object otherwise) {
    return Column.call("lead", value, offset, otherwise);
  }

  public static Column lead(String value, int offset, @Nullable Object otherwise) {
    return Column.call("lead", col(value), offset, otherwise);
  }

  public static Column lead(
      Column value, int offset, @Nullable Object otherwise, boolean ignoreNulls) {
    return Column.call("lead", value, offset, otherwise, ignoreNulls);
  }

  public static Column nth_value(Column value, int offset) {
    return Column.call("nth_value", value, offset);
  }

  public static Column nth_value(Column value, int offset, boolean ignoreNulls) {
    return Column.call("nth_value", value, offset, ignoreNulls);
  }

  // Conditions

  public static Column not(Column value) {
    return Column.call("not", value);
  }

  public static Column isnull(Column value) {
    return Column.call("isnull", value);
  }

  public static Column isnotnull(Column value) {
    return Column.call("isnotnull", value);
  }

  public static Column isnan(Column value) {
    return Column.call("isnan", value);
  }

  public static Column equal_null(Column left, Column right) {
    return Column.call("equal_null", left, right);
  }

  public static Column coalesce(Column... values) {
    return call_function("coalesce", values);
  }

  public static Column nvl(Column left, Column right) {
    return Column.call("nvl", left, right);
  }

  public static Column ifnull(Column left, Column right) {
    return Column.call("ifnull", left, right);
  }

  public static Column nvl2(Column value, Column ifNotNull, Column ifNull) {
    return Column.call("nvl2", value, ifNotNull, ifNull);
  }

  public static Column nullif(Column left, Column right) {
    return Column.call("nullif", left, right);
  }

  public static Column nullifzero(Column value) {
    return Column.call("nullifzero", value);
  }

  public static Column zeroifnull(Column value) {
    return Column.call("zeroifnull", value);
  }

  public static Column nanvl(Column left, Column right) {
    return Column.call("nanvl", left, right);
  }

  public static Column greatest(Column... values) {
    return call_function("greatest", values);
  }

  public static Column greatest(String first, String... others) {
    return greatest(Column.named(first, others));
  }

  public static Column least(Column... values) {
    return call_function("least", values);
  }

  public static Column least(String first, String... others) {
    return least(Column.named(first, others));
  }

  public static Column typeof(Column value) {
    return Column.call("typeof", value);
  }

  public static Column raise_error(Column message) {
    return Column.call("raise_error", message);
  }

  public static Column assert_true(Column condition) {
    return Column.call("assert_true", condition);
  }

  public static Column assert_true(Column condition, Column message) {
    return Column.call("assert_true", condition, message);
  }

  // Numbers

  public static Column negate(Column value) {
    return Column.call("negative", value);
  }

  public static Column negative(Column value) {
    return Column.call("negative", value);
  }

  public static Column positive(Column value) {
    return Column.call("positive", value);
  }

  public static Column abs(Column value) {
    return Column.call("abs", value);
  }

  public static Column pmod(Column left, Column right) {
    return Column.call("pmod", left, right);
  }

  public static Column try_add(Column left, Column right) {
    return Column.call("try_add", left, right);
  }

  public static Column try_subtract(Column left, Column right) {
    return Column.call("try_subtract", left, right);
  }

  public static Column try_multiply(Column left, Column right) {
    return Column.call("try_multiply", left, right);
  }

  public static Column try_divide(Column left, Column right) {
    return Column.call("try_divide", left, right);
  }

  public static Column try_mod(Column left, Column right) {
    return Column.call("try_mod", left, right);
  }

  public static Column round(Column value) {
    return Column.call("round", value);
  }

  public static Column round(Column value, Column places) {
    return Column.call("round", value, places);
  }

  public static Column round(Column value, int places) {
    return Column.call("round", value, places);
  }

  public static Column bround(Column value) {
    return Column.call("bround", value);
  }

  public static Column bround(Column value, Column places) {
    return Column.call("bround", value, places);
  }

  public static Column bround(Column value, int places) {
    return Column.call("bround", value, places);
  }

  public static Column ceil(Column value) {
    return Column.call("ceil", value);
  }

  public static Column ceil(String value) {
    return Column.call("ceil", col(value));
  }

  public static Column ceil(Column value, Column places) {
    return Column.call("ceil", value, places);
  }

  public static Column ceiling(Column value) {
    return Column.call("ceiling", value);
  }

  public static Column ceiling(Column value, Column places) {
    return Column.call("ceiling", value, places);
  }

  public static Column floor(Column value) {
    return Column.call("floor", value);
  }

  public static Column floor(String value) {
    return Column.call("floor", col(value));
  }

  public static Column floor(Column value, Column places) {
    return Column.call("floor", value, places);
  }

  public static Column rint(Column value) {
    return Column.call("rint", value);
  }

  public static Column rint(String value) {
    return Column.call("rint", col(value));
  }

  public static Column signum(Column value) {
    return Column.call("signum", value);
  }

  public static Column signum(String value) {
    return Column.call("signum", col(value));
  }

  public static Column sign(Column value) {
    return Column.call("sign", value);
  }

  public static Column pi() {
    return Column.call("pi");
  }

  public static Column e() {
    return Column.call("e");
  }

  public static Column sqrt(Column value) {
    return Column.call("sqrt", value);
  }

  public static Column sqrt(String value) {
    return Column.call("sqrt", col(value));
  }

  public static Column cbrt(Column value) {
    return Column.call("cbrt", value);
  }

  public static Column cbrt(String value) {
    return Column.call("cbrt", col(value));
  }

  public static Column exp(Column value) {
    return Column.call("exp", value);
  }

  public static Column exp(String value) {
    return Column.call("exp", col(value));
  }

  public static Column expm1(Column value) {
    return Column.call("expm1", value);
  }

  public static Column expm1(String value) {
    return Column.call("expm1", col(value));
  }

  public static Column ln(Column value) {
    return Column.call("ln", value);
  }

  public static Column log(Column value) {
    return Column.call("ln", value);
  }

  public static Column log(String value) {
    return Column.call("ln", col(value));
  }

  public static Column log(double base, Column value) {
    return Column.call("log", base, value);
  }

  public static Column log(double base, String value) {
    return Column.call("log", base, col(value));
  }

  public static Column log2(Column value) {
    return Column.call("log2", value);
  }

  public static Column log2(String value) {
    return Column.call("log2", col(value));
  }

  public static Column log10(Column value) {
    return Column.call("log10", value);
  }

  public static Column log10(String value) {
    return Column.call("log10", col(value));
  }

  public static Column log1p(Column value) {
    return Column.call("log1p", value);
  }

  public static Column log1p(String value) {
    return Column.call("log1p", col(value));
  }

  public static Column pow(Column base, Column exponent) {
    return Column.call("power", base, exponent);
  }

  public static Column pow(Column base, String exponent) {
    return Column.call("power", base, col(exponent));
  }

  public static Column pow(Column base, double exponent) {
    return Column.call("power", base, exponent);
  }

  public static Column pow(String base, Column exponent) {
    return Column.call("power", col(base), exponent);
  }

  public static Column pow(String base, String exponent) {
    return Column.call("power", col(base), col(exponent));
  }

  public static Column pow(String base, double exponent) {
    return Column.call("power", col(base), exponent);
  }

  public static Column pow(double base, Column exponent) {
    return Column.call("power", base, exponent);
  }

  public static Column pow(double base, String exponent) {
    return Column.call("power", base, col(exponent));
  }

  public static Column power(Column base, Column exponent) {
    return Column.call("power", base, exponent);
  }

  public static Column hypot(Column left, Column right) {
    return Column.call("hypot", left, right);
  }

  public static Column hypot(Column left, String right) {
    return Column.call("hypot", left, col(right));
  }

  public static Column hypot(Column left, double right) {
    return Column.call("hypot", left, right);
  }

  public static Column hypot(String left, Column right) {
    return Column.call("hypot", col(left), right);
  }

  public static Column hypot(String left, String right) {
    return Column.call("hypot", col(left), col(right));
  }

  public static Column hypot(String left, double right) {
    return Column.call("hypot", col(left), right);
  }

  public static Column hypot(double left, Column right) {
    return Column.call("hypot", left, right);
  }

  public static Column hypot(double left, String right) {
    return Column.call("hypot", left, col(right));
  }

  public static Column sin(Column value) {
    return Column.call("sin", value);
  }

  public static Column sin(String value) {
    return Column.call("sin", col(value));
  }

  public static Column cos(Column value) {
    return Column.call("cos", value);
  }

  public static Column cos(String value) {
    return Column.call("cos", col(value));
  }

  public static Column tan(Column value) {
    return Column.call("tan", value);
  }

  public static Column tan(String value) {
    return Column.call("tan", col(value));
  }

  public static Column cot(Column value) {
    return Column.call("cot", value);
  }

  public static Column sec(Column value) {
    return Column.call("sec", value);
  }

  public static Column csc(Column value) {
    return Column.call("csc", value);
  }

  public static Column asin(Column value) {
    return Column.call("asin", value);
  }

  public static Column asin(String value) {
    return Column.call("asin", col(value));
  }

  public static Column acos(Column value) {
    return Column.call("acos", value);
  }

  public static Column acos(String value) {
    return Column.call("acos", col(value));
  }

  public static Column atan(Column value) {
    return Column.call("atan", value);
  }

  public static Column atan(String value) {
    return Column.call("atan", col(value));
  }

  public static Column atan2(Column y, Column x) {
    return Column.call("atan2", y, x);
  }

  public static Column atan2(Column y, String x) {
    return Column.call("atan2", y, col(x));
  }

  public static Column atan2(Column y, double x) {
    return Column.call("atan2", y, x);
  }

  public static Column atan2(String y, Column x) {
    return Column.call("atan2", col(y), x);
  }

  public static Column atan2(String y, String x) {
    return Column.call("atan2", col(y), col(x));
  }

  public static Column atan2(String y, double x) {
    return Column.call("atan2", col(y), x);
  }

  public static Column atan2(double y, Column x) {
    return Column.call("atan2", y, x);
  }

  public static Column atan2(double y, String x) {
    return Column.call("atan2", y, col(x));
  }

  public static Column sinh(Column value) {
    return Column.call("sinh", value);
  }

  public static Column sinh(String value) {
    return Column.call("sinh", col(value));
  }

  public static Column cosh(Column value) {
    return Column.call("cosh", value);
  }

  public static Column cosh(String value) {
    return Column.call("cosh", col(value));
  }

  public static Column tanh(Column value) {
    return Column.call("tanh", value);
  }

  public static Column tanh(String value) {
    return Column.call("tanh", col(value));
  }

  public static Column asinh(Column value) {
    return Column.call("asinh", value);
  }

  public static Column asinh(String value) {
    return Column.call("asinh", col(value));
  }

  public static Column acosh(Column value) {
    return Column.call("acosh", value);
  }

  public static Column acosh(String value) {
    return Column.call("acosh", col(value));
  }

  public static Column atanh(Column value) {
    return Column.call("atanh", value);
  }

  public static Column atanh(String value) {
    return Column.call("atanh", col(value));
  }

  public static Column degrees(Column value) {
    return Column.call("degrees", value);
  }

  public static Column degrees(String value) {
    return Column.call("degrees", col(value));
  }

  public static Column toDegrees(Column value) {
    return Column.call("degrees", value);
  }

  public static Column toDegrees(String value) {
    return Column.call("degrees", col(value));
  }

  public static Column radians(Column value) {
    return Column.call("radians", value);
  }

  public static Column radians(String value) {
    return Column.call("radians", col(value));
  }

  public static Column toRadians(Column value) {
    return Column.call("radians", value);
  }

  public static Column toRadians(String value) {
    return Column.call("radians", col(value));
  }

  public static Column factorial(Column value) {
    return Column.call("factorial", value);
  }

  public static Column width_bucket(Column value, Column min, Column max, Column count) {
    return Column.call("width_bucket", value, min, max, count);
  }

  public static Column bitwise_not(Column value) {
    return Column.call("~", value);
  }

  public static Column bitwiseNOT(Column value) {
    return Column.call("~", value);
  }

  public static Column shiftleft(Column value, int bits) {
    return Column.call("shiftleft", value, bits);
  }

  public static Column shiftLeft(Column value, int bits) {
    return Column.call("shiftleft", value, bits);
  }

  public static Column shiftright(Column value, int bits) {
    return Column.call("shiftright", value, bits);
  }

  public static Column shiftRight(Column value, int bits) {
    return Column.call("shiftright", value, bits);
  }

  public static Column shiftrightunsigned(Column value, int bits) {
    return Column.call("shiftrightunsigned", value, bits);
  }

  public static Column shiftRightUnsigned(Column value, int bits) {
    return Column.call("shiftrightunsigned", value, bits);
  }

  public static Column bit_count(Column value) {
    return Column.call("bit_count", value);
  }

  public static Column bit_get(Column value, Column position) {
    return Column.call("bit_get", value, position);
  }

  public static Column getbit(Column value, Column position) {
    return Column.call("getbit", value, position);
  }

  public static Column rand() {
    return rand(new SplittableRandom().nextLong());
  }

  public static Column rand(long seed) {
    return Column.call("rand", seed);
  }

  public static Column randn() {
    return randn(new SplittableRandom().nextLong());
  }

  public static Column randn(long seed) {
    return Column.call("randn", seed);
  }

  public static Column random() {
    return rand(new SplittableRandom().nextLong());
  }

  public static Column random(Column seed) {
    return Column.call("random", seed);
  }

  public static Column uuid() {
    return Column.call("uuid");
  }

  public static Column monotonically_increasing_id() {
    return Column.call("monotonically_increasing_id");
  }

  public static Column monotonicallyIncreasingId() {
    return Column.call("monotonically_increasing_id");
  }

  public static Column spark_partition_id() {
    return Column.call("spark_partition_id");
  }

  public static Column input_file_name() {
    return Column.call("input_file_name");
  }

  public static Column window(Column time, String duration) {
    return window(time, duration, duration);
  }

  public static Column window(Column time, String duration, String slide) {
    return window(time, duration, slide, "0 seconds");
  }

  public static Column window(Column time, String duration, String slide, String start) {
    return Column.call("window", time, lit(duration), lit(slide), lit(start));
  }

  // Strings

  public static Column length(Column value) {
    return Column.call("length", value);
  }

  public static Column len(Column value) {
    return Column.call("len", value);
  }

  public static Column char_length(Column value) {
    return Column.call("char_length", value);
  }

  public static Column character_length(Column value) {
    return Column.call("character_length", value);
  }

  public static Column octet_length(Column value) {
    return Column.call("octet_length", value);
  }

  public static Column bit_length(Column value) {
    return Column.call("bit_length", value);
  }

  public static Column substring(Column text, Column position, Column length) {
    return Column.call("substring", text, position, length);
  }

  public static Column substring(Column text, int position, int length) {
    return Column.call("substring", text, position, length);
  }

  public static Column substr(Column text, Column position) {
    return Column.call("substr", text, position);
  }

  public static Column substr(Column text, Column position, Column length) {
    return Column.call("substr", text, position, length);
  }

  public static Column left(Column text, Column length) {
    return Column.call("left", text, length);
  }

  public static Column right(Column text, Column length) {
    return Column.call("right", text, length);
  }

  public static Column substring_index(Column text, String delimiter, int count) {
    return Column.call("substring_index", text, delimiter, count);
  }

  public static Column split_part(Column text, Column delimiter, Column part) {
    return Column.call("split_part", text, delimiter, part);
  }

  public static Column trim(Column text) {
    return Column.call("trim", text);
  }

  public static Column trim(Column text, Column characters) {
    return Column.call("trim", characters, text);
  }

  public static Column trim(Column text, String characters) {
    return Column.call("trim", characters, text);
  }

  public static Column ltrim(Column text) {
    return Column.call("ltrim", text);
  }

  public static Column ltrim(Column text, Column characters) {
    return Column.call("ltrim", characters, text);
  }

  public static Column ltrim(Column text, String characters) {
    return Column.call("ltrim", characters, text);
  }

  public static Column rtrim(Column text) {
    return Column.call("rtrim", text);
  }

  public static Column rtrim(Column text, Column characters) {
    return Column.call("rtrim", characters, text);
  }

  public static Column rtrim(Column text, String characters) {
    return Column.call("rtrim", characters, text);
  }

  public static Column btrim(Column text) {
    return Column.call("btrim", text);
  }

  public static Column btrim(Column text, Column characters) {
    return Column.call("btrim", text, characters);
  }

  public static Column contains(Column text, Column part) {
    return Column.call("contains", text, part);
  }

  public static Column startswith(Column text, Column part) {
    return Column.call("startswith", text, part);
  }

  public static Column endswith(Column text, Column part) {
    return Column.call("endswith", text, part);
  }

  public static Column instr(Column text, Column part) {
    return Column.call("instr", text, part);
  }

  public static Column instr(Column text, String part) {
    return Column.call("instr", text, part);
  }

  public static Column locate(String part, Column text) {
    return Column.call("locate", part, text);
  }

  public static Column locate(String part, Column text, int position) {
    return Column.call("locate", part, text, position);
  }

  public static Column position(Column part, Column text) {
    return Column.call("position", part, text);
  }

  public static Column position(Column part, Column text, Column position) {
    return Column.call("position", part, text, position);
  }

  public static Column find_in_set(Column text, Column list) {
    return Column.call("find_in_set", text, list);
  }

  public static Column ascii(Column value) {
    return Column.call("ascii", value);
  }

  public static Column levenshtein(Column left, Column right) {
    return Column.call("levenshtein", left, right);
  }

  public static Column levenshtein(Column left, Column right, int threshold) {
    return Column.call("levenshtein", left, right, threshold);
  }

  public static Column upper(Column value) {
    return Column.call("upper", value);
  }

  public static Column ucase(Column value) {
    return Column.call("ucase", value);
  }

  public static Column lower(Column value) {
    return Column.call("lower", value);
  }

  public static Column lcase(Column value) {
    return Column.call("lcase", value);
  }

  public static Column initcap(Column value) {
    return Column.call("initcap", value);
  }

  public static Column concat(Column... values) {
    return call_function("concat", values);
  }

  public static Column concat_ws(String separator, Column... values) {
    return call_function("concat_ws", prepend(lit(separator), values));
  }

  public static Column elt(Column... values) {
    return call_function("elt", values);
  }

  public static Column repeat(Column text, Column count) {
    return Column.call("repeat", text, count);
  }

  public static Column repeat(Column text, int count) {
    return Column.call("repeat", text, count);
  }

  public static Column reverse(Column value) {
    return Column.call("reverse", value);
  }

  public static Column lpad(Column text, Column length, Column padding) {
    return Column.call("lpad", text, length, padding);
  }

  public static Column lpad(Column text, int length, String padding) {
    return Column.call("lpad", text, length, padding);
  }

  public static Column rpad(Column text, Column length, Column padding) {
    return Column.call("rpad", text, length, padding);
  }

  public static Column rpad(Column text, int length, String padding) {
    return Column.call("rpad", text, length, padding);
  }

  public static Column replace(Column text, Column sought) {
    return Column.call("replace", text, sought);
  }

  public static Column replace(Column text, Column sought, Column replacement) {
    return Column.call("replace", text, sought, replacement);
  }

  public static Column translate(Column text, String from, String to) {
    return Column.call("translate", text, from, to);
  }

  public static Column overlay(Column text, Column replacement, Column position) {
    return Column.call("overlay", text, replacement, position);
  }

  public static Column overlay(Column text, Column replacement, Column position, Column length) {
    return Column.call("overlay", text, replacement, position, length);
  }

  public static Column chr(Column value) {
    return Column.call("chr", value);
  }

  public static Column format_string(String format, Column... values) {
    return call_function("format_string", prepend(lit(format), values));
  }

  public static Column printf(Column format, Column... values) {
    return call_function("printf", prepend(lit(format), values));
  }

  public static Column format_number(Column value, int places) {
    return Column.call("format_number", value, places);
  }

  public static Column mask(Column text) {
    return Column.call("mask", text);
  }

  public static Column mask(Column text, Column upper) {
    return Column.call("mask", text, upper);
  }

  public static Column mask(Column text, Column upper, Column lower) {
    return Column.call("mask", text, upper, lower);
  }

  public static Column mask(Column text, Column upper, Column lower, Column digit) {
    return Column.call("mask", text, upper, lower, digit);
  }

  public static Column mask(Column text, Column upper, Column lower, Column digit, Column other) {
    return Column.call("mask", text, upper, lower, digit, other);
  }

  public static Column like(Column text, Column pattern) {
    return Column.call("like", text, pattern);
  }

  public static Column like(Column text, Column pattern, Column escape) {
    return Column.call("like", text, pattern, escape);
  }

  public static Column ilike(Column text, Column pattern) {
    return Column.call("ilike", text, pattern);
  }

  public static Column ilike(Column text, Column pattern, Column escape) {
    return Column.call("ilike", text, pattern, escape);
  }

  public static Column rlike(Column text, Column pattern) {
    return Column.call("rlike", text, pattern);
  }

  public static Column regexp(Column text, Column pattern) {
    return Column.call("regexp", text, pattern);
  }

  public static Column regexp_like(Column text, Column pattern) {
    return Column.call("regexp_like", text, pattern);
  }

  public static Column regexp_replace(Column text, Column pattern, Column replacement) {
    return Column.call("regexp_replace", text, pattern, replacement);
  }

  public static Column regexp_replace(Column text, String pattern, String replacement) {
    return Column.call("regexp_replace", text, pattern, replacement);
  }

  public static Column regexp_replace(
      Column text, Column pattern, Column replacement, Column position) {
    return Column.call("regexp_replace", text, pattern, replacement, position);
  }

  public static Column regexp_replace(
      Column text, String pattern, String replacement, int position) {
    return Column.call("regexp_replace", text, pattern, replacement, position);
  }

  public static Column regexp_extract(Column text, String pattern, int group) {
    return Column.call("regexp_extract", text, pattern, group);
  }

  public static Column regexp_extract_all(Column text, Column pattern) {
    return Column.call("regexp_extract_all", text, pattern);
  }

  public static Column regexp_extract_all(Column text, Column pattern, Column group) {
    return Column.call("regexp_extract_all", text, pattern, group);
  }

  public static Column regexp_substr(Column text, Column pattern) {
    return Column.call("regexp_substr", text, pattern);
  }

  public static Column regexp_count(Column text, Column pattern) {
    return Column.call("regexp_count", text, pattern);
  }

  public static Column regexp_instr(Column text, Column pattern) {
    return Column.call("regexp_instr", text, pattern);
  }

  public static Column regexp_instr(Column text, Column pattern, Column group) {
    return Column.call("regexp_instr", text, pattern, group);
  }

  public static Column split(Column text, Column pattern) {
    return Column.call("split", text, pattern);
  }

  public static Column split(Column text, String pattern) {
    return Column.call("split", text, pattern);
  }

  public static Column split(Column text, Column pattern, Column limit) {
    return Column.call("split", text, pattern, limit);
  }

  public static Column split(Column text, String pattern, int limit) {
    return Column.call("split", text, pattern, limit);
  }

  public static Column base64(Column value) {
    return Column.call("base64", value);
  }

  public static Column unbase64(Column value) {
    return Column.call("unbase64", value);
  }

  public static Column hex(Column value) {
    return Column.call("hex", value);
  }

  public static Column unhex(Column value) {
    return Column.call("unhex", value);
  }

  public static Column bin(Column value) {
    return Column.call("bin", value);
  }

  public static Column bin(String value) {
    return Column.call("bin", col(value));
  }

  public static Column conv(Column digits, int fromBase, int toBase) {
    return Column.call("conv", digits, fromBase, toBase);
  }

  public static Column encode(Column value, String charset) {
    return Column.call("encode", value, charset);
  }

  public static Column decode(Column value, String charset) {
    return Column.call("decode", value, charset);
  }

  public static Column url_encode(Column value) {
    return Column.call("url_encode", value);
  }

  public static Column url_decode(Column value) {
    return Column.call("url_decode", value);
  }

  public static Column try_url_decode(Column value) {
    return Column.call("try_url_decode", value);
  }

  public static Column parse_url(Column url, Column part) {
    return Column.call("parse_url", url, part);
  }

  public static Column parse_url(Column url, Column part, Column key) {
    return Column.call("parse_url", url, part, key);
  }

  public static Column try_parse_url(Column url, Column part) {
    return Column.call("try_parse_url", url, part);
  }

  public static Column try_parse_url(Column url, Column part, Column key) {
    return Column.call("try_parse_url", url, part, key);
  }

  public static Column md5(Column value) {
    return Column.call("md5", value);
  }

  public static Column sha1(Column value) {
    return Column.call("sha1", value);
  }

  public static Column sha(Column value) {
    return Column.call("sha", value);
  }

  public static Column sha2(Column value, int bits) {
    return Column.call("sha2", value, bits);
  }

  public static Column crc32(Column value) {
    return Column.call("crc32", value);
  }

  public static Column hash(Column... values) {
    return call_function("hash", values);
  }

  public static Column xxhash64(Column... values) {
    return call_function("xxhash64", values);
  }

  // Dates and timestamps

  public static Column year(Column value) {
    return Column.call("year", value);
  }

  public static Column quarter(Column value) {
    return Column.call("quarter", value);
  }

  public static Column month(Column value) {
    return Column.call("month", value);
  }

  public static Column day(Column value) {
    return Column.call("day", value);
  }

  public static Column dayofmonth(Column value) {
    return Column.call("dayofmonth", value);
  }

  public static Column dayofweek(Column value) {
    return Column.call("dayofweek", value);
  }

  public static Column weekday(Column value) {
    return Column.call("weekday", value);
  }

  public static Column dayofyear(Column value) {
    return Column.call("dayofyear", value);
  }

  public static Column weekofyear(Column value) {
    return Column.call("weekofyear", value);
  }

  public static Column monthname(Column value) {
    return Column.call("monthname", value);
  }

  public static Column dayname(Column value) {
    return Column.call("dayname", value);
  }

  public static Column hour(Column value) {
    return Column.call("hour", value);
  }

  public static Column minute(Column value) {
    return Column.call("minute", value);
  }

  public static Column second(Column value) {
    return Column.call("second", value);
  }

  public static Column extract(Column field, Column source) {
    return Column.call("extract", field, source);
  }

  public static Column date_part(Column field, Column source) {
    return Column.call("date_part", field, source);
  }

  public static Column datepart(Column field, Column source) {
    return Column.call("datepart", field, source);
  }

  public static Column trunc(Column date, String unit) {
    return Column.call("trunc", date, unit);
  }

  public static Column date_trunc(String unit, Column time) {
    return Column.call("date_trunc", unit, time);
  }

  public static Column date_add(Column date, Column days) {
    return Column.call("date_add", date, days);
  }

  public static Column date_add(Column date, int days) {
    return Column.call("date_add", date, days);
  }

  public static Column dateadd(Column date, Column days) {
    return Column.call("dateadd", date, days);
  }

  public static Column date_sub(Column date, Column days) {
    return Column.call("date_sub", date, days);
  }

  public static Column date_sub(Column date, int days) {
    return Column.call("date_sub", date, days);
  }

  public static Column datediff(Column end, Column start) {
    return Column.call("datediff", end, start);
  }

  public static Column date_diff(Column end, Column start) {
    return Column.call("date_diff", end, start);
  }

  public static Column add_months(Column date, Column months) {
    return Column.call("add_months", date, months);
  }

  public static Column add_months(Column date, int months) {
    return Column.call("add_months", date, months);
  }

  public static Column months_between(Column end, Column start) {
    return Column.call("months_between", end, start);
  }

  public static Column months_between(Column end, Column start, boolean rounded) {
    return Column.call("months_between", end, start, rounded);
  }

  public static Column last_day(Column value) {
    return Column.call("last_day", value);
  }

  public static Column next_day(Column date, Column weekday) {
    return Column.call("next_day", date, weekday);
  }

  public static Column next_day(Column date, String weekday) {
    return Column.call("next_day", date, weekday);
  }

  public static Column timestamp_add(String unit, Column count, Column time) {
    return Column.call("timestampadd", unit, count, time);
  }

  public static Column timestamp_diff(String unit, Column start, Column end) {
    return Column.call("timestampdiff", unit, start, end);
  }

  public static Column from_utc_timestamp(Column time, Column zone) {
    return Column.call("from_utc_timestamp", time, zone);
  }

  public static Column from_utc_timestamp(Column time, String zone) {
    return Column.call("from_utc_timestamp", time, zone);
  }

  public static Column to_utc_timestamp(Column time, Column zone) {
    return Column.call("to_utc_timestamp", time, zone);
  }

  public static Column to_utc_timestamp(Column time, String zone) {
    return Column.call("to_utc_timestamp", time, zone);
  }

  public static Column convert_timezone(Column to, Column time) {
    return Column.call("convert_timezone", to, time);
  }

  public static Column convert_timezone(Column from, Column to, Column time) {
    return Column.call("convert_timezone", from, to, time);
  }

  public static Column make_dt_interval() {
    return Column.call("make_dt_interval");
  }

  public static Column make_dt_interval(Column days) {
    return Column.call("make_dt_interval", days);
  }

  public static Column make_dt_interval(Column days, Column hours) {
    return Column.call("make_dt_interval", days, hours);
  }

  public static Column make_dt_interval(Column days, Column hours, Column minutes) {
    return Column.call("make_dt_interval", days, hours, minutes);
  }

  public static Column make_dt_interval(Column days, Column hours, Column minutes, Column seconds) {
    return Column.call("make_dt_interval", days, hours, minutes, seconds);
  }

  public static Column make_ym_interval() {
    return Column.call("make_ym_interval");
  }

  public static Column make_ym_interval(Column years) {
    return Column.call("make_ym_interval", years);
  }

  public static Column make_ym_interval(Column years, Column months) {
    return Column.call("make_ym_interval", years, months);
  }

  public static Column current_timestamp() {
    return Column.call("current_timestamp");
  }

  public static Column now() {
    return Column.call("now");
  }

  public static Column current_date() {
    return Column.call("current_date");
  }

  public static Column curdate() {
    return Column.call("curdate");
  }

  public static Column localtimestamp() {
    return Column.call("localtimestamp");
  }

  public static Column current_timezone() {
    return Column.call("current_timezone");
  }

  public static Column to_date(Column value) {
    return Column.call("to_date", value);
  }

  public static Column to_date(Column value, String pattern) {
    return Column.call("to_date", value, pattern);
  }

  public static Column try_to_date(Column value) {
    return Column.call("try_to_date", value);
  }

  public static Column try_to_date(Column value, String pattern) {
    return Column.call("try_to_date", value, pattern);
  }

  public static Column to_timestamp(Column value) {
    return Column.call("to_timestamp", value);
  }

  public static Column to_timestamp(Column value, String pattern) {
    return Column.call("to_timestamp", value, pattern);
  }

  public static Column to_timestamp_ltz(Column value) {
    return Column.call("to_timestamp_ltz", value);
  }

  public static Column to_timestamp_ltz(Column value, Column pattern) {
    return Column.call("to_timestamp_ltz", value, pattern);
  }

  public static Column try_to_timestamp(Column value) {
    return Column.call("try_to_timestamp", value);
  }

  public static Column try_to_timestamp(Column value, Column pattern) {
    return Column.call("try_to_timestamp", value, pattern);
  }

  public static Column to_timestamp_ntz(Column value) {
    return Column.call("to_timestamp_ntz", value);
  }

  public static Column to_timestamp_ntz(Column value, Column pattern) {
    return Column.call("to_timestamp_ntz", value, pattern);
  }

  public static Column date_format(Column value, String pattern) {
    return Column.call("date_format", value, pattern);
  }

  public static Column to_char(Column value, Column pattern) {
    return Column.call("to_char", value, pattern);
  }

  public static Column to_varchar(Column value, Column pattern) {
    return Column.call("to_varchar", value, pattern);
  }

  public static Column unix_timestamp() {
    return Column.call("unix_timestamp");
  }

  public static Column unix_timestamp(Column value) {
    return Column.call("unix_timestamp", value);
  }

  public static Column unix_timestamp(Column value, String pattern) {
    return Column.call("unix_timestamp", value, pattern);
  }

  public static Column to_unix_timestamp(Column value) {
    return Column.call("to_unix_timestamp", value);
  }

  public static Column to_unix_timestamp(Column value, Column pattern) {
    return Column.call("to_unix_timestamp", value, pattern);
  }

  public static Column from_unixtime(Column value) {
    return Column.call("from_unixtime", value);
  }

  public static Column from_unixtime(Column value, String pattern) {
    return Column.call("from_unixtime", value, pattern);
  }

  public static Column unix_date(Column value) {
    return Column.call("unix_date", value);
  }

  public static Column date_from_unix_date(Column value) {
    return Column.call("date_from_unix_date", value);
  }

  public static Column unix_seconds(Column value) {
    return Column.call("unix_seconds", value);
  }

  public static Column unix_millis(Column value) {
    return Column.call("unix_millis", value);
  }

  public static Column unix_micros(Column value) {
    return Column.call("unix_micros", value);
  }

  public static Column timestamp_seconds(Column value) {
    return Column.call("timestamp_seconds", value);
  }

  public static Column timestamp_millis(Column value) {
    return Column.call("timestamp_millis", value);
  }

  public static Column timestamp_micros(Column value) {
    return Column.call("timestamp_micros", value);
  }

  public static Column make_date(Column year, Column month, Column day) {
    return Column.call("make_date", year, month, day);
  }

  public static Column make_timestamp(
      Column year, Column month, Column day, Column hour, Column minute, Column second) {
    return Column.call("make_timestamp", year, month, day, hour, minute, second);
  }

  public static Column make_timestamp(
      Column year,
      Column month,
      Column day,
      Column hour,
      Column minute,
      Column second,
      Column zone) {
    return Column.call("make_timestamp", year, month, day, hour, minute, second, zone);
  }

  public static Column make_timestamp_ltz(
      Column year, Column month, Column day, Column hour, Column minute, Column second) {
    return Column.call("make_timestamp_ltz", year, month, day, hour, minute, second);
  }

  public static Column make_timestamp_ltz(
      Column year,
      Column month,
      Column day,
      Column hour,
      Column minute,
      Column second,
      Column zone) {
    return Column.call("make_timestamp_ltz", year, month, day, hour, minute, second, zone);
  }

  public static Column try_make_timestamp(
      Column year, Column month, Column day, Column hour, Column minute, Column second) {
    return Column.call("try_make_timestamp", year, month, day, hour, minute, second);
  }

  public static Column try_make_timestamp(
      Column year,
      Column month,
      Column day,
      Column hour,
      Column minute,
      Column second,
      Column zone) {
    return Column.call("try_make_timestamp", year, month, day, hour, minute, second, zone);
  }

  public static Column make_timestamp_ntz(
      Column year, Column month, Column day, Column hour, Column minute, Column second) {
    return Column.call("make_timestamp_ntz", year, month, day, hour, minute, second);
  }

  // Arrays, maps and structs

  public static Column struct(Column... values) {
    return call_function("struct", values);
  }

  public static Column struct(String first, String... others) {
    return struct(Column.named(first, others));
  }

  public static Column named_struct(Column... values) {
    return call_function("named_struct", values);
  }

  public static Column array(Column... values) {
    return call_function("array", values);
  }

  public static Column array(String first, String... others) {
    return array(Column.named(first, others));
  }

  public static Column size(Column value) {
    return Column.call("size", value);
  }

  public static Column cardinality(Column value) {
    return Column.call("cardinality", value);
  }

  public static Column array_size(Column value) {
    return Column.call("array_size", value);
  }

  public static Column get(Column array, Column index) {
    return Column.call("get", array, index);
  }

  public static Column element_at(Column collection, @Nullable Object key) {
    return Column.call("element_at", collection, key);
  }

  public static Column try_element_at(Column collection, Column key) {
    return Column.call("try_element_at", collection, key);
  }

  public static Column array_contains(Column array, @Nullable Object element) {
    return Column.call("array_contains", array, element);
  }

  public static Column array_position(Column array, @Nullable Object element) {
    return Column.call("array_position", array, element);
  }

  public static Column array_remove(Column array, @Nullable Object element) {
    return Column.call("array_remove", array, element);
  }

  public static Column arrays_overlap(Column left, Column right) {
    return Column.call("arrays_overlap", left, right);
  }

  public static Column array_distinct(Column value) {
    return Column.call("array_distinct", value);
  }

  public static Column array_union(Column left, Column right) {
    return Column.call("array_union", left, right);
  }

  public static Column array_intersect(Column left, Column right) {
    return Column.call("array_intersect", left, right);
  }

  public static Column array_except(Column left, Column right) {
    return Column.call("array_except", left, right);
  }

  public static Column array_min(Column value) {
    return Column.call("array_min", value);
  }

  public static Column array_max(Column value) {
    return Column.call("array_max", value);
  }

  public static Column sort_array(Column array) {
    return Column.call("sort_array", array);
  }

  public static Column sort_array(Column array, boolean ascending) {
    return Column.call("sort_array", array, ascending);
  }

  public static Column array_sort(Column value) {
    return Column.call("array_sort", value);
  }

  public static Column array_append(Column array, @Nullable Object element) {
    return Column.call("array_append", array, element);
  }

  public static Column array_prepend(Column array, @Nullable Object element) {
    return Column.call("array_prepend", array, element);
  }

  public static Column array_insert(Column array, Column position, Column element) {
    return Column.call("array_insert", array, position, element);
  }

  public static Column array_compact(Column value) {
    return Column.call("array_compact", value);
  }

  public static Column array_repeat(Column element, Column count) {
    return Column.call("array_repeat", element, count);
  }

  public static Column array_repeat(Column element, int count) {
    return Column.call("array_repeat", element, count);
  }

  public static Column array_join(Column array, String delimiter) {
    return Column.call("array_join", array, delimiter);
  }

  public static Column array_join(Column array, String delimiter, String nullText) {
    return Column.call("array_join", array, delimiter, nullText);
  }

  public static Column arrays_zip(Column... values) {
    return call_function("arrays_zip", values);
  }

  public static Column slice(Column array, Column start, Column length) {
    return Column.call("slice", array, start, length);
  }

  public static Column slice(Column array, int start, int length) {
    return Column.call("slice", array, start, length);
  }

  public static Column flatten(Column value) {
    return Column.call("flatten", value);
  }

  public static Column sequence(Column start, Column stop) {
    return Column.call("sequence", start, stop);
  }

  public static Column sequence(Column start, Column stop, Column step) {
    return Column.call("sequence", start, stop, step);
  }

  public static Column map(Column... values) {
    return call_function("map", values);
  }

  public static Column map_from_arrays(Column keys, Column values) {
    return Column.call("map_from_arrays", keys, values);
  }

  public static Column map_from_entries(Column value) {
    return Column.call("map_from_entries", value);
  }

  public static Column map_concat(Column... values) {
    return call_function("map_concat", values);
  }

  public static Column map_keys(Column value) {
    return Column.call("map_keys", value);
  }

  public static Column map_values(Column value) {
    return Column.call("map_values", value);
  }

  public static Column map_entries(Column value) {
    return Column.call("map_entries", value);
  }

  public static Column map_contains_key(Column map, @Nullable Object key) {
    return Column.call("map_contains_key", map, key);
  }

  public static Column str_to_map(Column text) {
    return Column.call("str_to_map", text);
  }

  public static Column str_to_map(Column text, Column entryPattern) {
    return Column.call("str_to_map", text, entryPattern);
  }

  public static Column str_to_map(Column text, Column entryPattern, Column keyPattern) {
    return Column.call("str_to_map", text, entryPattern, keyPattern);
  }

  public static Column explode(Column value) {
    return Column.call("explode", value);
  }

  public static Column explode_outer(Column value) {
    return Column.call("explode_outer", value);
  }

  public static Column posexplode(Column value) {
    return Column.call("posexplode", value);
  }

  public static Column posexplode_outer(Column value) {
    return Column.call("posexplode_outer", value);
  }

  public static Column inline(Column value) {
    return Column.call("inline", value);
  }

  public static Column inline_outer(Column value) {
    return Column.call("inline_outer", value);
  }

  public static Column stack(Column... values) {
    return call_function("stack", values);
  }

  // JSON

  public static Column get_json_object(Column json, String path) {
    return Column.call("get_json_object", json, path);
  }

  public static Column json_array_length(Column value) {
    return Column.call("json_array_length", value);
  }

  public static Column json_object_keys(Column value) {
    return Column.call("json_object_keys", value);
  }

  public static Column from_json(Column json, StructType schema) {
    return from_json(json, schema, Map.of());
  }

  public static Column from_json(Column json, DataType schema) {
    return from_json(json, schema, Map.of());
  }

  public static Column from_json(Column json, Column schema) {
    return from_json(json, schema, Map.of());
  }

  public static Column from_json(Column json, StructType schema, Map<String, String> options) {
    return from_json(json, lit(schema.sql()), options);
  }

  public static Column from_json(Column json, DataType schema, Map<String, String> options) {
    return from_json(json, lit(schema.sql()), options);
  }

  /** The schema is in DDL or in JSON. */
  public static Column from_json(Column json, String schema, Map<String, String> options) {
    return from_json(
        json,
        lit(schema.strip().startsWith("{") ? DataType.fromJson(schema).sql() : schema),
        options);
  }

  public static Column from_json(Column json, Column schema, Map<String, String> options) {
    return Column.call("from_json", json, schema, mapOf(options));
  }

  public static Column to_json(Column value) {
    return to_json(value, Map.of());
  }

  public static Column to_json(Column value, Map<String, String> options) {
    return Column.call("to_json", value, mapOf(options));
  }

  public static Column json_tuple(Column json, String... fields) {
    return call_function(
        "json_tuple", prepend(json, Arrays.stream(fields).map(Column::of).toArray(Column[]::new)));
  }

  // Functions of lambdas

  public static Column transform(Column array, Function1<Column, Column> lambda) {
    return LambdaCalls.apply("transform", array, (element, index) -> lambda.apply(element));
  }

  public static Column filter(Column array, Function1<Column, Column> lambda) {
    return LambdaCalls.apply("filter", array, (element, index) -> lambda.apply(element));
  }

  public static Column exists(Column array, Function1<Column, Column> lambda) {
    return LambdaCalls.apply("exists", array, (element, index) -> lambda.apply(element));
  }

  public static Column forall(Column array, Function1<Column, Column> lambda) {
    return LambdaCalls.apply("forall", array, (element, index) -> lambda.apply(element));
  }

  public static Column transform(Column array, Function2<Column, Column, Column> lambda) {
    return LambdaCalls.apply("transform", array, lambda::apply);
  }

  public static Column filter(Column array, Function2<Column, Column, Column> lambda) {
    return LambdaCalls.apply("filter", array, lambda::apply);
  }

  public static Column transform_keys(Column map, Function2<Column, Column, Column> lambda) {
    return LambdaCalls.apply("transform_keys", map, lambda::apply);
  }

  public static Column transform_values(Column map, Function2<Column, Column, Column> lambda) {
    return LambdaCalls.apply("transform_values", map, lambda::apply);
  }

  public static Column map_filter(Column map, Function2<Column, Column, Column> lambda) {
    return LambdaCalls.apply("map_filter", map, lambda::apply);
  }

  public static Column zip_with(
      Column left, Column right, Function2<Column, Column, Column> lambda) {
    return LambdaCalls.apply("zip_with", arrays_zip(left, right), lambda::apply);
  }

  public static Column aggregate(
      Column array, Column initial, Function2<Column, Column, Column> merge) {
    return LambdaCalls.aggregate(array, initial, merge::apply);
  }

  public static Column aggregate(
      Column array,
      Column initial,
      Function2<Column, Column, Column> merge,
      Function1<Column, Column> finish) {
    return when(array.isNotNull(), finish.apply(aggregate(array, initial, merge)));
  }

  public static Column reduce(
      Column array, Column initial, Function2<Column, Column, Column> merge) {
    return aggregate(array, initial, merge);
  }

  public static Column reduce(
      Column array,
      Column initial,
      Function2<Column, Column, Column> merge,
      Function1<Column, Column> finish) {
    return aggregate(array, initial, merge, finish);
  }

  private static Column mapOf(Map<String, String> options) {
    return map(
        options.entrySet().stream()
            .flatMap(entry -> Stream.of(lit(entry.getKey()), lit(entry.getValue())))
            .toArray(Column[]::new));
  }

  private static Column distinct(String name, Column... arguments) {
    return new Column(new Node.Invocation(name, Column.nodes(arguments), true, null));
  }

  private static Column[] prepend(Column first, Column[] others) {
    return Stream.concat(Stream.of(first), Arrays.stream(others)).toArray(Column[]::new);
  }
}
