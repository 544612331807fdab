package org.apache.spark.sql.types;

import static java.util.Objects.requireNonNull;

import dev.spindle.sql.syntax.Identifiers;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** A column of a schema, or a field of a struct. */
public class StructField implements Serializable {
  private static final long serialVersionUID = 1;
  private static final String COMMENT = "comment";

  private final String name;
  private final DataType dataType;
  private final boolean nullable;
  private final Metadata metadata;

  public StructField(
      String name, DataType dataType, boolean nullable, @Nullable Metadata metadata) {
    this.name = requireNonNull(name, "A field needs a name.");
    this.dataType = requireNonNull(dataType, "A field needs a type.");
    this.nullable = nullable;
    this.metadata = metadata == null ? Metadata.empty() : metadata;
  }

  public static StructField apply(
      String name, DataType dataType, boolean nullable, Metadata metadata) {
    return new StructField(name, dataType, nullable, metadata);
  }

  public String name() {
    return name;
  }

  public DataType dataType() {
    return dataType;
  }

  public boolean nullable() {
    return nullable;
  }

  public Metadata metadata() {
    return metadata;
  }

  public StructField copy(String name, DataType dataType, boolean nullable, Metadata metadata) {
    return new StructField(name, dataType, nullable, metadata);
  }

  public StructField withComment(String comment) {
    return copy(
        name,
        dataType,
        nullable,
        new MetadataBuilder().withMetadata(metadata).putString(COMMENT, comment).build());
  }

  public Option<String> getComment() {
    return Option.apply(metadata.contains(COMMENT) ? metadata.getString(COMMENT) : null);
  }

  public String sql() {
    return Identifiers.quoteIfNeeded(name) + ": " + definition();
  }

  public String toDDL() {
    return Identifiers.quoteIfNeeded(name) + " " + definition();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StructField that
        && name.equals(that.name)
        && dataType.equals(that.dataType)
        && nullable == that.nullable
        && metadata.equals(that.metadata);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, dataType, nullable);
  }

  @Override
  public String toString() {
    return "StructField(" + name + "," + dataType + "," + nullable + ")";
  }

  private String definition() {
    return dataType.sql()
        + (nullable ? "" : " NOT NULL")
        + (getComment().isEmpty()
            ? ""
            : " COMMENT '" + getComment().get().replace("'", "\\'") + "'");
  }
}
