package dev.spindle.sql.session;

import dev.spindle.core.settings.Setting;
import dev.spindle.core.settings.SettingType;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.stream.Stream;

/** Settings of DataFrames and SQL, which a session can change as it runs. */
public final class SessionSettings {
  public static final Setting<ZoneId> TIME_ZONE =
      new Setting<>(
          "spark.sql.session.timeZone",
          new SettingType<>("a zone such as UTC, Europe/Oslo or +01:00", SessionSettings::zone),
          null,
          "The zone in which timestamps are read, shown and split into fields. By default the driver's.");

  public static final Setting<Boolean> JAVA_TIME =
      new Setting<>(
          "spark.sql.datetime.java8API.enabled",
          SettingType.BOOLEAN,
          "false",
          "Whether rows and user functions get LocalDate and Instant, and not java.sql's Date and Timestamp.");

  public static final Setting<Integer> PIVOT_MAX_VALUES =
      new Setting<>(
          "spark.sql.pivotMaxValues",
          SettingType.atLeast(1),
          "10000",
          "The most values that a pivot finds by itself.");

  public static final Setting<String> ANSI =
      new Setting<>(
          "spark.sql.ansi.enabled",
          only(
              "true", "use try_cast, try_divide and their kin where bad values should become null"),
          "true",
          "Overflow, bad casts and division by zero are errors. It cannot be turned off: use try_cast, try_divide and their kin.");

  public static final Setting<String> CASE_SENSITIVE =
      new Setting<>(
          "spark.sql.caseSensitive",
          only("false", "rename columns that differ only in case"),
          "false",
          "Names match whatever their case. It cannot be turned on.");

  public static final Setting<String> RETAIN_GROUP_COLUMNS =
      new Setting<>(
          "spark.sql.retainGroupColumns",
          only("true", "drop the keys after aggregating"),
          "true",
          "An aggregation gives its keys. It cannot be turned off.");

  public static final Setting<String> TIMESTAMP_TYPE =
      new Setting<>(
          "spark.sql.timestampType",
          only("TIMESTAMP_LTZ", "name the type timestamp_ntz where you want it"),
          "TIMESTAMP_LTZ",
          "What the type timestamp means. It cannot be changed.");

  public static final Setting<String> PRECISION_LOSS =
      new Setting<>(
          "spark.sql.decimalOperations.allowPrecisionLoss",
          only("true", "cast the operands to fewer digits"),
          "true",
          "A decimal result of over 38 digits loses digits after the point. It cannot be turned off.");

  public static final Setting<String> TIME_PARSER =
      new Setting<>(
          "spark.sql.legacy.timeParserPolicy",
          new SettingType<>(
              "CORRECTED or EXCEPTION (LEGACY is not supported: give patterns that match the whole text, and note that yy means 2000 to 2099)",
              text ->
                  Stream.of("CORRECTED", "EXCEPTION")
                      .filter(text.strip()::equalsIgnoreCase)
                      .findAny()
                      .orElseThrow(IllegalArgumentException::new)),
          "CORRECTED",
          "Patterns of dates and times are strict. LEGACY, which reads some texts as other dates, is refused.");

  private SessionSettings() {}

  /** Another value would change the answers, so it is refused rather than ignored. */
  private static SettingType<String> only(String value, String remedy) {
    return new SettingType<>(
        value + ", the only value that is supported (" + remedy + ")",
        text -> {
          if (!text.strip().equalsIgnoreCase(value)) {
            throw new IllegalArgumentException(text);
          }
          return value;
        });
  }

  private static ZoneId zone(String text) {
    try {
      return ZoneId.of(text, ZoneId.SHORT_IDS);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(e);
    }
  }
}
