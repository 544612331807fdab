package dev.spindle.bench.frames;

import static org.apache.spark.sql.functions.abs;
import static org.apache.spark.sql.functions.acos;
import static org.apache.spark.sql.functions.acosh;
import static org.apache.spark.sql.functions.add_months;
import static org.apache.spark.sql.functions.aggregate;
import static org.apache.spark.sql.functions.any;
import static org.apache.spark.sql.functions.any_value;
import static org.apache.spark.sql.functions.approxCountDistinct;
import static org.apache.spark.sql.functions.approx_count_distinct;
import static org.apache.spark.sql.functions.approx_percentile;
import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.array_agg;
import static org.apache.spark.sql.functions.array_append;
import static org.apache.spark.sql.functions.array_compact;
import static org.apache.spark.sql.functions.array_contains;
import static org.apache.spark.sql.functions.array_distinct;
import static org.apache.spark.sql.functions.array_except;
import static org.apache.spark.sql.functions.array_insert;
import static org.apache.spark.sql.functions.array_intersect;
import static org.apache.spark.sql.functions.array_join;
import static org.apache.spark.sql.functions.array_max;
import static org.apache.spark.sql.functions.array_min;
import static org.apache.spark.sql.functions.array_position;
import static org.apache.spark.sql.functions.array_prepend;
import static org.apache.spark.sql.functions.array_remove;
import static org.apache.spark.sql.functions.array_repeat;
import static org.apache.spark.sql.functions.array_size;
import static org.apache.spark.sql.functions.array_sort;
import static org.apache.spark.sql.functions.array_union;
import static org.apache.spark.sql.functions.arrays_overlap;
import static org.apache.spark.sql.functions.arrays_zip;
import static org.apache.spark.sql.functions.asc;
import static org.apache.spark.sql.functions.asc_nulls_first;
import static org.apache.spark.sql.functions.asc_nulls_last;
import static org.apache.spark.sql.functions.ascii;
import static org.apache.spark.sql.functions.asin;
import static org.apache.spark.sql.functions.asinh;
import static org.apache.spark.sql.functions.assert_true;
import static org.apache.spark.sql.functions.atan;
import static org.apache.spark.sql.functions.atan2;
import static org.apache.spark.sql.functions.atanh;
import static org.apache.spark.sql.functions.avg;
import static org.apache.spark.sql.functions.base64;
import static org.apache.spark.sql.functions.bin;
import static org.apache.spark.sql.functions.bit_count;
import static org.apache.spark.sql.functions.bit_get;
import static org.apache.spark.sql.functions.bit_length;
import static org.apache.spark.sql.functions.bitwiseNOT;
import static org.apache.spark.sql.functions.bitwise_not;
import static org.apache.spark.sql.functions.bool_and;
import static org.apache.spark.sql.functions.bool_or;
import static org.apache.spark.sql.functions.bround;
import static org.apache.spark.sql.functions.btrim;
import static org.apache.spark.sql.functions.callUDF;
import static org.apache.spark.sql.functions.call_function;
import static org.apache.spark.sql.functions.call_udf;
import static org.apache.spark.sql.functions.cardinality;
import static org.apache.spark.sql.functions.cbrt;
import static org.apache.spark.sql.functions.ceil;
import static org.apache.spark.sql.functions.ceiling;
import static org.apache.spark.sql.functions.char_length;
import static org.apache.spark.sql.functions.character_length;
import static org.apache.spark.sql.functions.chr;
import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.collect_list;
import static org.apache.spark.sql.functions.collect_set;
import static org.apache.spark.sql.functions.column;
import static org.apache.spark.sql.functions.concat;
import static org.apache.spark.sql.functions.concat_ws;
import static org.apache.spark.sql.functions.contains;
import static org.apache.spark.sql.functions.conv;
import static org.apache.spark.sql.functions.convert_timezone;
import static org.apache.spark.sql.functions.corr;
import static org.apache.spark.sql.functions.cos;
import static org.apache.spark.sql.functions.cosh;
import static org.apache.spark.sql.functions.cot;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.countDistinct;
import static org.apache.spark.sql.functions.count_distinct;
import static org.apache.spark.sql.functions.count_if;
import static org.apache.spark.sql.functions.covar_pop;
import static org.apache.spark.sql.functions.covar_samp;
import static org.apache.spark.sql.functions.crc32;
import static org.apache.spark.sql.functions.csc;
import static org.apache.spark.sql.functions.cume_dist;
import static org.apache.spark.sql.functions.curdate;
import static org.apache.spark.sql.functions.current_date;
import static org.apache.spark.sql.functions.current_timestamp;
import static org.apache.spark.sql.functions.current_timezone;
import static org.apache.spark.sql.functions.date_add;
import static org.apache.spark.sql.functions.date_diff;
import static org.apache.spark.sql.functions.date_format;
import static org.apache.spark.sql.functions.date_from_unix_date;
import static org.apache.spark.sql.functions.date_part;
import static org.apache.spark.sql.functions.date_sub;
import static org.apache.spark.sql.functions.date_trunc;
import static org.apache.spark.sql.functions.dateadd;
import static org.apache.spark.sql.functions.datediff;
import static org.apache.spark.sql.functions.datepart;
import static org.apache.spark.sql.functions.day;
import static org.apache.spark.sql.functions.dayname;
import static org.apache.spark.sql.functions.dayofmonth;
import static org.apache.spark.sql.functions.dayofweek;
import static org.apache.spark.sql.functions.dayofyear;
import static org.apache.spark.sql.functions.decode;
import static org.apache.spark.sql.functions.degrees;
import static org.apache.spark.sql.functions.dense_rank;
import static org.apache.spark.sql.functions.desc;
import static org.apache.spark.sql.functions.desc_nulls_first;
import static org.apache.spark.sql.functions.desc_nulls_last;
import static org.apache.spark.sql.functions.e;
import static org.apache.spark.sql.functions.element_at;
import static org.apache.spark.sql.functions.elt;
import static org.apache.spark.sql.functions.encode;
import static org.apache.spark.sql.functions.endswith;
import static org.apache.spark.sql.functions.equal_null;
import static org.apache.spark.sql.functions.every;
import static org.apache.spark.sql.functions.exists;
import static org.apache.spark.sql.functions.exp;
import static org.apache.spark.sql.functions.explode;
import static org.apache.spark.sql.functions.explode_outer;
import static org.apache.spark.sql.functions.expm1;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.extract;
import static org.apache.spark.sql.functions.factorial;
import static org.apache.spark.sql.functions.filter;
import static org.apache.spark.sql.functions.find_in_set;
import static org.apache.spark.sql.functions.first;
import static org.apache.spark.sql.functions.first_value;
import static org.apache.spark.sql.functions.flatten;
import static org.apache.spark.sql.functions.floor;
import static org.apache.spark.sql.functions.forall;
import static org.apache.spark.sql.functions.format_number;
import static org.apache.spark.sql.functions.format_string;
import static org.apache.spark.sql.functions.from_json;
import static org.apache.spark.sql.functions.from_unixtime;
import static org.apache.spark.sql.functions.from_utc_timestamp;
import static org.apache.spark.sql.functions.get;
import static org.apache.spark.sql.functions.get_json_object;
import static org.apache.spark.sql.functions.getbit;
import static org.apache.spark.sql.functions.greatest;
import static org.apache.spark.sql.functions.hash;
import static org.apache.spark.sql.functions.hex;
import static org.apache.spark.sql.functions.hour;
import static org.apache.spark.sql.functions.hypot;
import static org.apache.spark.sql.functions.ifnull;
import static org.apache.spark.sql.functions.ilike;
import static org.apache.spark.sql.functions.initcap;
import static org.apache.spark.sql.functions.inline;
import static org.apache.spark.sql.functions.inline_outer;
import static org.apache.spark.sql.functions.instr;
import static org.apache.spark.sql.functions.isnan;
import static org.apache.spark.sql.functions.isnotnull;
import static org.apache.spark.sql.functions.isnull;
import static org.apache.spark.sql.functions.json_array_length;
import static org.apache.spark.sql.functions.json_object_keys;
import static org.apache.spark.sql.functions.json_tuple;
import static org.apache.spark.sql.functions.kurtosis;
import static org.apache.spark.sql.functions.lag;
import static org.apache.spark.sql.functions.last;
import static org.apache.spark.sql.functions.last_day;
import static org.apache.spark.sql.functions.last_value;
import static org.apache.spark.sql.functions.lcase;
import static org.apache.spark.sql.functions.lead;
import static org.apache.spark.sql.functions.least;
import static org.apache.spark.sql.functions.left;
import static org.apache.spark.sql.functions.len;
import static org.apache.spark.sql.functions.length;
import static org.apache.spark.sql.functions.levenshtein;
import static org.apache.spark.sql.functions.like;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.ln;
import static org.apache.spark.sql.functions.localtimestamp;
import static org.apache.spark.sql.functions.locate;
import static org.apache.spark.sql.functions.log;
import static org.apache.spark.sql.functions.log10;
import static org.apache.spark.sql.functions.log1p;
import static org.apache.spark.sql.functions.log2;
import static org.apache.spark.sql.functions.lower;
import static org.apache.spark.sql.functions.lpad;
import static org.apache.spark.sql.functions.ltrim;
import static org.apache.spark.sql.functions.make_date;
import static org.apache.spark.sql.functions.make_dt_interval;
import static org.apache.spark.sql.functions.make_timestamp;
import static org.apache.spark.sql.functions.make_timestamp_ltz;
import static org.apache.spark.sql.functions.make_timestamp_ntz;
import static org.apache.spark.sql.functions.make_ym_interval;
import static org.apache.spark.sql.functions.map;
import static org.apache.spark.sql.functions.map_concat;
import static org.apache.spark.sql.functions.map_contains_key;
import static org.apache.spark.sql.functions.map_entries;
import static org.apache.spark.sql.functions.map_filter;
import static org.apache.spark.sql.functions.map_from_arrays;
import static org.apache.spark.sql.functions.map_from_entries;
import static org.apache.spark.sql.functions.map_keys;
import static org.apache.spark.sql.functions.map_values;
import static org.apache.spark.sql.functions.mask;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.max_by;
import static org.apache.spark.sql.functions.md5;
import static org.apache.spark.sql.functions.mean;
import static org.apache.spark.sql.functions.median;
import static org.apache.spark.sql.functions.min;
import static org.apache.spark.sql.functions.min_by;
import static org.apache.spark.sql.functions.minute;
import static org.apache.spark.sql.functions.mode;
import static org.apache.spark.sql.functions.monotonicallyIncreasingId;
import static org.apache.spark.sql.functions.monotonically_increasing_id;
import static org.apache.spark.sql.functions.month;
import static org.apache.spark.sql.functions.monthname;
import static org.apache.spark.sql.functions.months_between;
import static org.apache.spark.sql.functions.named_struct;
import static org.apache.spark.sql.functions.nanvl;
import static org.apache.spark.sql.functions.negate;
import static org.apache.spark.sql.functions.negative;
import static org.apache.spark.sql.functions.next_day;
import static org.apache.spark.sql.functions.not;
import static org.apache.spark.sql.functions.now;
import static org.apache.spark.sql.functions.nth_value;
import static org.apache.spark.sql.functions.ntile;
import static org.apache.spark.sql.functions.nullif;
import static org.apache.spark.sql.functions.nullifzero;
import static org.apache.spark.sql.functions.nvl;
import static org.apache.spark.sql.functions.nvl2;
import static org.apache.spark.sql.functions.octet_length;
import static org.apache.spark.sql.functions.overlay;
import static org.apache.spark.sql.functions.parse_url;
import static org.apache.spark.sql.functions.percent_rank;
import static org.apache.spark.sql.functions.percentile;
import static org.apache.spark.sql.functions.percentile_approx;
import static org.apache.spark.sql.functions.pi;
import static org.apache.spark.sql.functions.pmod;
import static org.apache.spark.sql.functions.posexplode;
import static org.apache.spark.sql.functions.posexplode_outer;
import static org.apache.spark.sql.functions.position;
import static org.apache.spark.sql.functions.positive;
import static org.apache.spark.sql.functions.pow;
import static org.apache.spark.sql.functions.power;
import static org.apache.spark.sql.functions.printf;
import static org.apache.spark.sql.functions.quarter;
import static org.apache.spark.sql.functions.radians;
import static org.apache.spark.sql.functions.raise_error;
import static org.apache.spark.sql.functions.rand;
import static org.apache.spark.sql.functions.randn;
import static org.apache.spark.sql.functions.random;
import static org.apache.spark.sql.functions.rank;
import static org.apache.spark.sql.functions.reduce;
import static org.apache.spark.sql.functions.regexp;
import static org.apache.spark.sql.functions.regexp_count;
import static org.apache.spark.sql.functions.regexp_extract;
import static org.apache.spark.sql.functions.regexp_extract_all;
import static org.apache.spark.sql.functions.regexp_instr;
import static org.apache.spark.sql.functions.regexp_like;
import static org.apache.spark.sql.functions.regexp_replace;
import static org.apache.spark.sql.functions.regexp_substr;
import static org.apache.spark.sql.functions.repeat;
import static org.apache.spark.sql.functions.replace;
import static org.apache.spark.sql.functions.reverse;
import static org.apache.spark.sql.functions.right;
import static org.apache.spark.sql.functions.rint;
import static org.apache.spark.sql.functions.rlike;
import static org.apache.spark.sql.functions.round;
import static org.apache.spark.sql.functions.row_number;
import static org.apache.spark.sql.functions.rpad;
import static org.apache.spark.sql.functions.rtrim;
import static org.apache.spark.sql.functions.sec;
import static org.apache.spark.sql.functions.second;
import static org.apache.spark.sql.functions.sequence;
import static org.apache.spark.sql.functions.sha;
import static org.apache.spark.sql.functions.sha1;
import static org.apache.spark.sql.functions.sha2;
import static org.apache.spark.sql.functions.shiftLeft;
import static org.apache.spark.sql.functions.shiftRight;
import static org.apache.spark.sql.functions.shiftRightUnsigned;
import static org.apache.spark.sql.functions.shiftleft;
import static org.apache.spark.sql.functions.shiftright;
import static org.apache.spark.sql.functions.shiftrightunsigned;
import static org.apache.spark.sql.functions.sign;
import static org.apache.spark.sql.functions.signum;
import static org.apache.spark.sql.functions.sin;
import static org.apache.spark.sql.functions.sinh;
import static org.apache.spark.sql.functions.size;
import static org.apache.spark.sql.functions.skewness;
import static org.apache.spark.sql.functions.slice;
import static org.apache.spark.sql.functions.some;
import static org.apache.spark.sql.functions.sort_array;
import static org.apache.spark.sql.functions.spark_partition_id;
import static org.apache.spark.sql.functions.split;
import static org.apache.spark.sql.functions.split_part;
import static org.apache.spark.sql.functions.sqrt;
import static org.apache.spark.sql.functions.stack;
import static org.apache.spark.sql.functions.startswith;
import static org.apache.spark.sql.functions.std;
import static org.apache.spark.sql.functions.stddev;
import static org.apache.spark.sql.functions.stddev_pop;
import static org.apache.spark.sql.functions.stddev_samp;
import static org.apache.spark.sql.functions.str_to_map;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.substr;
import static org.apache.spark.sql.functions.substring;
import static org.apache.spark.sql.functions.substring_index;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.sumDistinct;
import static org.apache.spark.sql.functions.sum_distinct;
import static org.apache.spark.sql.functions.tan;
import static org.apache.spark.sql.functions.tanh;
import static org.apache.spark.sql.functions.timestamp_add;
import static org.apache.spark.sql.functions.timestamp_diff;
import static org.apache.spark.sql.functions.timestamp_micros;
import static org.apache.spark.sql.functions.timestamp_millis;
import static org.apache.spark.sql.functions.timestamp_seconds;
import static org.apache.spark.sql.functions.toDegrees;
import static org.apache.spark.sql.functions.toRadians;
import static org.apache.spark.sql.functions.to_char;
import static org.apache.spark.sql.functions.to_date;
import static org.apache.spark.sql.functions.to_json;
import static org.apache.spark.sql.functions.to_timestamp;
import static org.apache.spark.sql.functions.to_timestamp_ltz;
import static org.apache.spark.sql.functions.to_timestamp_ntz;
import static org.apache.spark.sql.functions.to_unix_timestamp;
import static org.apache.spark.sql.functions.to_utc_timestamp;
import static org.apache.spark.sql.functions.to_varchar;
import static org.apache.spark.sql.functions.transform;
import static org.apache.spark.sql.functions.transform_keys;
import static org.apache.spark.sql.functions.transform_values;
import static org.apache.spark.sql.functions.translate;
import static org.apache.spark.sql.functions.trim;
import static org.apache.spark.sql.functions.trunc;
import static org.apache.spark.sql.functions.try_add;
import static org.apache.spark.sql.functions.try_divide;
import static org.apache.spark.sql.functions.try_element_at;
import static org.apache.spark.sql.functions.try_make_timestamp;
import static org.apache.spark.sql.functions.try_mod;
import static org.apache.spark.sql.functions.try_multiply;
import static org.apache.spark.sql.functions.try_parse_url;
import static org.apache.spark.sql.functions.try_subtract;
import static org.apache.spark.sql.functions.try_to_date;
import static org.apache.spark.sql.functions.try_to_timestamp;
import static org.apache.spark.sql.functions.try_url_decode;
import static org.apache.spark.sql.functions.typeof;
import static org.apache.spark.sql.functions.ucase;
import static org.apache.spark.sql.functions.udf;
import static org.apache.spark.sql.functions.unbase64;
import static org.apache.spark.sql.functions.unhex;
import static org.apache.spark.sql.functions.unix_date;
import static org.apache.spark.sql.functions.unix_micros;
import static org.apache.spark.sql.functions.unix_millis;
import static org.apache.spark.sql.functions.unix_seconds;
import static org.apache.spark.sql.functions.unix_timestamp;
import static org.apache.spark.sql.functions.upper;
import static org.apache.spark.sql.functions.url_decode;
import static org.apache.spark.sql.functions.url_encode;
import static org.apache.spark.sql.functions.uuid;
import static org.apache.spark.sql.functions.var_pop;
import static org.apache.spark.sql.functions.var_samp;
import static org.apache.spark.sql.functions.variance;
import static org.apache.spark.sql.functions.weekday;
import static org.apache.spark.sql.functions.weekofyear;
import static org.apache.spark.sql.functions.when;
import static org.apache.spark.sql.functions.width_bucket;
import static org.apache.spark.sql.functions.xxhash64;
import static org.apache.spark.sql.functions.year;
import static org.apache.spark.sql.functions.zeroifnull;
import static org.apache.spark.sql.functions.zip_with;

import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** A call of each function, on the columns of {@link EveryFunction}'s table. */
final class EveryFunctionCalls {
  private static final Column ID = col("id");
  private static final Column B = col("b");
  private static final Column I = col("i");
  private static final Column N = col("n");
  private static final Column L = col("l");
  private static final Column X = col("x");
  private static final Column P = col("p");
  private static final Column S = col("s");
  private static final Column D = col("d");
  private static final Column T = col("t");
  private static final Column A = col("a");
  private static final Column M = col("m");
  private static final Column J = col("j");

  private EveryFunctionCalls() {}

  static List<Column> operators() {
    return List.of(
        I.plus(N.divide(2)),
        N.minus(1),
        X.multiply(P),
        P.multiply(lit(1).minus(P)),
        P.divide(7),
        I.mod(N),
        N.unary_$minus(),
        I.equalTo(N),
        I.notEqual(N),
        I.eqNullSafe(N),
        X.gt(P),
        D.leq("2024-01-31"),
        I.between(0, 7),
        B.and(I.gt(0)),
        B.or(I.lt(0)),
        not(B),
        I.isin(0, 7),
        S.isNull(),
        S.isNotNull(),
        X.isNaN(),
        I.bitwiseAND(N),
        I.bitwiseOR(N),
        I.bitwiseXOR(N),
        S.like("%l%"),
        S.ilike("HE%"),
        S.rlike("^[a-z]"),
        S.contains("l"),
        S.startsWith("a"),
        S.endsWith("d"),
        S.substr(2, 3),
        I.cast("decimal(12,1)"),
        S.try_cast("int"),
        T.cast("date"),
        when(B, I).when(N.gt(1), X).otherwise(0),
        when(B, "yes"),
        lit(1.5),
        lit(null),
        column("i"),
        call_function("upper", S),
        callUDF("lower", S),
        call_udf("length", S),
        expr("i div n"),
        udf((String text) -> text == null ? -1 : text.length(), DataTypes.IntegerType).apply(S));
  }

  static List<Column> choices() {
    return List.of(
        isnull(X),
        isnotnull(X),
        isnan(X),
        nullifzero(X),
        zeroifnull(X),
        equal_null(I, N),
        coalesce(I, N),
        nvl(I, N),
        ifnull(I, N),
        nullif(I, N),
        greatest(I, N),
        least(I, N),
        greatest("i", "x"),
        least("p", "n"),
        nvl2(S, I, L),
        nanvl(X, P),
        typeof(M),
        assert_true(ID.gt(0), lit("no id")),
        when(ID.lt(0), raise_error(S)));
  }

  static List<Column> numbers() {
    return List.of(
        negate(P),
        negative(P),
        positive(P),
        abs(P),
        round(P),
        bround(P),
        ceil(P),
        ceiling(P),
        floor(P),
        try_add(L, I),
        try_subtract(L, I),
        try_multiply(L, I),
        try_divide(L, I),
        try_mod(L, I),
        pmod(I, N),
        round(X, 2),
        bround(X, 2),
        round(I, lit(-1).plus(2)),
        ceil(P, lit(1)),
        floor(P, lit(-1)),
        pi(),
        e(),
        log(2, X),
        pow(X, 2),
        pow(2, X),
        power(X, N),
        hypot(X, P),
        atan2(X, P),
        factorial(N),
        width_bucket(X, lit(0), lit(10), N),
        rint(X),
        signum(X),
        sign(X),
        sqrt(X),
        cbrt(X),
        exp(X),
        expm1(X),
        ln(X),
        log(X),
        log2(X),
        log10(X),
        log1p(X),
        sin(X),
        cos(X),
        tan(X),
        cot(X),
        sec(X),
        csc(X),
        asin(X),
        acos(X),
        atan(X),
        sinh(X),
        cosh(X),
        tanh(X),
        asinh(X),
        acosh(X),
        atanh(X),
        degrees(X),
        radians(X),
        bitwiseNOT(L),
        shiftLeft(L, 1),
        shiftRight(I, 1),
        shiftRightUnsigned(L, 1),
        toDegrees("p"),
        toRadians("p"),
        monotonicallyIncreasingId(),
        bitwise_not(I),
        shiftleft(I, 3),
        shiftright(L, 3),
        shiftrightunsigned(I, 3),
        bit_count(L),
        bit_get(I, lit(2)),
        getbit(I, lit(0)),
        rand(7),
        randn(7),
        random(lit(7)),
        length(uuid()),
        monotonically_increasing_id(),
        spark_partition_id());
  }

  static List<Column> strings() {
    return List.of(
        length(S),
        len(S),
        char_length(S),
        character_length(S),
        octet_length(S),
        bit_length(S),
        ascii(S),
        upper(S),
        ucase(S),
        lower(S),
        lcase(S),
        initcap(S),
        reverse(S),
        trim(S),
        ltrim(S),
        rtrim(S),
        btrim(S),
        mask(S),
        base64(S),
        hex(S),
        url_encode(S),
        try_url_decode(S),
        md5(S),
        sha(S),
        sha1(S),
        crc32(S),
        unhex(S),
        contains(S, lit("l")),
        startswith(S, lit("l")),
        endswith(S, lit("l")),
        instr(S, lit("l")),
        levenshtein(S, lit("l")),
        btrim(S, lit("l")),
        replace(S, lit("l")),
        trim(S, "H d"),
        ltrim(S, "H d"),
        rtrim(S, "H d"),
        substring(S, 2, 3),
        substr(S, N),
        substr(S, N, lit(2)),
        left(S, N),
        right(S, N),
        substring_index(S, ",", -2),
        split_part(S, lit(","), N),
        locate("l", S),
        locate("l", S, 4),
        position(lit("l"), S),
        find_in_set(lit("b"), S),
        concat(S, I),
        concat_ws("-", S, I, A),
        elt(lit(2), S, I),
        repeat(S, 2),
        lpad(S, 7, "*-"),
        rpad(S, 7, "*-"),
        replace(S, lit("l"), lit("LL")),
        translate(S, "lo,", "01"),
        overlay(S, lit("_"), lit(2)),
        chr(N.plus(70)),
        format_string("%s=%05d", S, I),
        printf(lit("%.1f"), X),
        format_number(P, 1),
        like(S, lit("h!%"), lit('!')),
        ilike(S, lit("h%")),
        rlike(S, lit("l+")),
        regexp(S, lit("l+")),
        regexp_like(S, lit("l+")),
        regexp_replace(S, "(l+)", "<$1>"),
        regexp_extract(S, "(\\w)(\\w)", 2),
        regexp_extract_all(S, lit("(\\w+)")),
        regexp_substr(S, lit("l+")),
        regexp_count(S, lit("l")),
        regexp_instr(S, lit("l")),
        split(S, ","),
        split(S, "", 3),
        unbase64(base64(S)),
        bin(L),
        conv(I, 10, 16),
        decode(encode(S, "UTF-16"), "UTF-16"),
        url_decode(url_encode(S)),
        parse_url(concat(lit("http://example.com/?q="), I), lit("QUERY"), lit("q")),
        try_parse_url(S, lit("PATH")),
        sha2(S, 256),
        hash(I, S, X, P, D, A),
        xxhash64(L, S, X, T));
  }

  static List<Column> times() {
    return List.of(
        year(D),
        quarter(D),
        month(D),
        day(D),
        dayofmonth(D),
        dayofweek(D),
        weekday(D),
        dayofyear(D),
        weekofyear(D),
        monthname(D),
        dayname(D),
        last_day(D),
        unix_date(D),
        hour(T),
        minute(T),
        second(T),
        to_date(T),
        try_to_date(T),
        unix_timestamp(T),
        to_unix_timestamp(T),
        unix_seconds(T),
        unix_millis(T),
        unix_micros(T),
        to_timestamp_ntz(T),
        extract(lit("second"), T),
        date_part(lit("second"), T),
        datepart(lit("second"), T),
        timestamp_seconds(I),
        timestamp_millis(I),
        timestamp_micros(I),
        from_unixtime(I),
        make_timestamp(lit(2024), ID, ID, ID, abs(N), ID),
        make_timestamp_ltz(lit(2024), ID, ID, ID, abs(N), ID),
        try_make_timestamp(lit(2024), ID, ID, ID, abs(N), ID),
        make_timestamp_ntz(lit(2024), ID, ID, ID, abs(N), ID),
        trunc(D, "month"),
        date_trunc("week", T),
        date_add(D, 30),
        dateadd(D, N),
        date_sub(D, N),
        datediff(D, T),
        date_diff(T, D),
        add_months(D, 1),
        months_between(T, D),
        months_between(T, D, false),
        next_day(D, "Fri"),
        timestamp_add("HOUR", N, T),
        timestamp_diff("DAY", D, T),
        from_utc_timestamp(T, "Asia/Kolkata"),
        to_utc_timestamp(T, "Europe/Paris"),
        convert_timezone(lit("UTC"), lit("Asia/Tokyo"), T),
        make_dt_interval(N, ID, ID, P),
        make_ym_interval(N, ID),
        current_timestamp().equalTo(now()),
        datediff(current_date(), curdate()),
        datediff(localtimestamp(), now()),
        current_timezone(),
        to_date(date_format(D, "dd/MM/yyyy"), "dd/MM/yyyy"),
        to_char(D, lit("d MMMM y")),
        to_varchar(T, lit("h a")),
        to_timestamp(D),
        to_timestamp_ltz(D),
        to_timestamp(date_format(T, "MMM d yyyy h:mm a"), "MMM d yyyy h:mm a"),
        try_to_timestamp(S),
        from_unixtime(I, "yyyy EEE"),
        date_from_unix_date(N),
        make_date(lit(2024), ID, lit(29)));
  }

  static List<Column> collections() {
    return List.of(
        size(A),
        cardinality(A),
        array_size(A),
        array_distinct(A),
        array_min(A),
        array_max(A),
        sort_array(A),
        array_sort(A),
        array_compact(A),
        reverse(A),
        array_contains(A, 1),
        array_position(A, 1),
        array_remove(A, 1),
        array_append(A, 1),
        array_prepend(A, 1),
        arrays_overlap(A, array(ID, N)),
        array_union(A, array(ID, N)),
        array_intersect(A, array(ID, N)),
        array_except(A, array(ID, N)),
        concat(A, array(ID, N)),
        map_keys(M),
        map_values(M),
        map_entries(M),
        array("i", "n"),
        struct(I, S.as("text"), I.plus(0)),
        struct("i", "s").getField("s"),
        named_struct(lit("k"), I),
        get(A, N),
        try_element_at(A, N),
        element_at(M, "k"),
        M.getItem("j"),
        sort_array(A, false),
        array_insert(A, N, I),
        array_repeat(S, 2),
        array_join(A, "|", "?"),
        arrays_zip(A, array(S)),
        slice(A, 2, 2),
        flatten(array(A, A)),
        sequence(ID, N),
        map(ID, S),
        map_from_arrays(array(ID), array(S)),
        map_from_entries(map_entries(M)),
        map_concat(M, map(lit("z"), N)),
        map_contains_key(M, "k"),
        str_to_map(lit("a:1,b")));
  }

  static List<Column> lambdas() {
    return List.of(
        transform(A, value -> value.plus(N)),
        transform(A, (value, index) -> value.multiply(index)),
        transform(A, outer -> filter(A, inner -> inner.lt(outer))),
        filter(A, (value, index) -> index.gt(0)),
        exists(A, value -> value.gt(N)),
        forall(A, value -> value.gt(0)),
        aggregate(A, lit(0), (total, value) -> total.plus(value)),
        reduce(A, ID, (total, value) -> total.plus(value), total -> total.multiply(2)),
        zip_with(A, array(S), (number, text) -> concat(text, number)),
        transform_keys(M, (key, value) -> upper(key)),
        transform_values(M, (key, value) -> concat(key, value)),
        map_filter(M, (key, value) -> value.gt(1)));
  }

  static List<Column> json() {
    return List.of(
        get_json_object(J, "$.a"),
        get_json_object(J, "$.b[1]"),
        json_array_length(get_json_object(J, "$.b")),
        json_object_keys(J),
        from_json(J, StructType.fromDDL("a string, b array<int>")),
        from_json(J, "a double, bad string", Map.of("columnNameOfCorruptRecord", "bad")),
        to_json(struct(I, X, P, S, D, T, A, M)),
        to_json(array(D), Map.of("dateFormat", "d MMM y")));
  }

  static List<Column> generators() {
    return List.of(
        explode(A),
        explode_outer(M),
        posexplode(M),
        posexplode_outer(A),
        inline(map_entries(M)),
        inline_outer(map_entries(M)),
        json_tuple(J, "a", "b"),
        stack(lit(2), I, S, N));
  }

  static List<Column> aggregates() {
    return List.of(
        count(P),
        sum(P),
        avg(P),
        mean(P),
        min(P),
        max(P),
        first(P),
        last(P),
        first_value(P),
        last_value(P),
        any_value(P),
        median(P),
        collect_list(P),
        array_agg(P),
        approx_count_distinct(B),
        sum_distinct(P),
        count_distinct(P),
        countDistinct(P),
        count("*"),
        sumDistinct("n"),
        approxCountDistinct("b"),
        sum(I),
        avg(I),
        first(S, true),
        last(S, true),
        mode(N),
        sort_array(collect_set(N)),
        countDistinct("n", "b"),
        min_by(S, I),
        max_by(S, I),
        count_if(B),
        bool_and(B),
        every(B),
        bool_or(B),
        some(B),
        any(B),
        stddev(N),
        std(N),
        stddev_samp(N),
        stddev_pop(N),
        variance(N),
        var_samp(N),
        var_pop(N),
        round(skewness(N), 12),
        round(kurtosis(N), 12),
        corr(N, ID),
        covar_pop(N, ID),
        covar_samp(N, ID),
        percentile(N, lit(0.3)),
        percentile_approx(N, lit(0.5), lit(100)),
        approx_percentile(N, array(lit(0.1), lit(0.9)), lit(100)));
  }

  static List<Column> windows() {
    return List.of(
        row_number(),
        rank(),
        dense_rank(),
        percent_rank(),
        cume_dist(),
        ntile(2),
        lag(S, 1),
        lag("i", 2, 0),
        lead(S, 1),
        lead(I, 1, null, true),
        nth_value(S, 2),
        sum(P));
  }

  static List<Column> orders() {
    return List.of(
        asc("x"),
        asc_nulls_first("s"),
        asc_nulls_last("p"),
        desc("x"),
        desc_nulls_first("a"),
        desc_nulls_last("t"));
  }

  static List<Column> failures() {
    return List.of(
        I.plus(1),
        L.multiply(2),
        X.divide(I),
        S.cast("int"),
        L.cast("int"),
        P.cast("decimal(3,2)"),
        element_at(A, 9),
        to_date(S, "yyyy"),
        assert_true(B),
        map(S, I),
        upper(A));
  }
}
