package org.apache.spark.sql.types;

import dev.spindle.sql.schema.DdlParser;
import dev.spindle.sql.schema.SchemaText;
import dev.spindle.sql.schema.Schemas;
import dev.spindle.sql.schema.Seqs;
import dev.spindle.sql.schema.SqlErrors;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.immutable.Seq;

/** A schema, or the type of a struct. Each {@code add} returns a new one. */
public class StructType extends DataType {
  private static final long serialVersionUID = 1;

  private final StructField[] fields;
  private transient volatile @Nullable Map<String, Integer> indexes;
  private transient @Nullable String text;

  public StructType() {
    this(new StructField[0]);
  }

  public StructType(StructField[] fields) {
    this.fields = fields;
  }

  public static StructType fromDDL(String ddl) {
    return SqlErrors.translating(() -> DdlParser.schema(ddl));
  }

  /** Not in Spark's API: see {@link SchemaText}. */
  public final String text() {
    String known = text;
    if (known == null) {
      known = SchemaText.of(this);
      text = known;
    }
    return known;
  }

  public StructField[] fields() {
    return fields;
  }

  public String[] fieldNames() {
    return Arrays.stream(fields).map(StructField::name).toArray(String[]::new);
  }

  public String[] names() {
    return fieldNames();
  }

  public StructType add(StructField field) {
    StructField[] longer = Arrays.copyOf(fields, fields.length + 1);
    longer[fields.length] = field;
    return new StructType(longer);
  }

  public StructType add(String name, DataType type) {
    return add(name, type, true);
  }

  public StructType add(String name, DataType type, boolean nullable) {
    return add(name, type, nullable, Metadata.empty());
  }

  public StructType add(String name, DataType type, boolean nullable, Metadata metadata) {
    return add(new StructField(name, type, nullable, metadata));
  }

  public StructType add(String name, DataType type, boolean nullable, String comment) {
    return add(new StructField(name, type, nullable, Metadata.empty()).withComment(comment));
  }

  public StructType add(String name, String type) {
    return add(name, type, true);
  }

  public StructType add(String name, String type, boolean nullable) {
    return add(name, DataType.fromDDL(type), nullable);
  }

  public StructType add(String name, String type, boolean nullable, Metadata metadata) {
    return add(name, DataType.fromDDL(type), nullable, metadata);
  }

  public StructType add(String name, String type, boolean nullable, String comment) {
    return add(name, DataType.fromDDL(type), nullable, comment);
  }

  public StructField apply(String name) {
    return fields[fieldIndex(name)];
  }

  public StructField apply(int index) {
    return fields[index];
  }

  public int fieldIndex(String name) {
    Integer index = indexes().get(name);
    if (index == null) {
      throw new IllegalArgumentException(
          "There is no field "
              + name
              + ". The fields are "
              + String.join(", ", fieldNames())
              + ".");
    }
    return index;
  }

  public Option<Object> getFieldIndex(String name) {
    return Option.apply(indexes().get(name));
  }

  public int length() {
    return fields.length;
  }

  public final int size() {
    return fields.length;
  }

  public boolean isEmpty() {
    return fields.length == 0;
  }

  public boolean nonEmpty() {
    return fields.length > 0;
  }

  public boolean contains(Object field) {
    return Arrays.asList(fields).contains(field);
  }

  public final Seq<StructField> toSeq() {
    return Seqs.seq(Arrays.asList(fields));
  }

  public scala.collection.immutable.List<StructField> toList() {
    return toSeq().toList();
  }

  public scala.collection.Iterator<StructField> iterator() {
    return toSeq().iterator();
  }

  public String treeString() {
    return treeString(Integer.MAX_VALUE);
  }

  public String treeString(int depth) {
    return Schemas.tree(this, depth);
  }

  public void printTreeString() {
    System.out.println(treeString());
  }

  public String toDDL() {
    return joined(StructField::toDDL, ",");
  }

  public StructType toNullable() {
    return asNullable();
  }

  @Override
  public int defaultSize() {
    return Arrays.stream(fields).mapToInt(field -> field.dataType().defaultSize()).sum();
  }

  @Override
  public String typeName() {
    return "struct";
  }

  @Override
  public String simpleString() {
    return "struct<"
        + joined(field -> field.name() + ":" + field.dataType().simpleString(), ",")
        + ">";
  }

  @Override
  public String sql() {
    return "STRUCT<" + joined(StructField::sql, ", ") + ">";
  }

  @Override
  public StructType asNullable() {
    return new StructType(
        Arrays.stream(fields)
            .map(
                field ->
                    new StructField(
                        field.name(), field.dataType().asNullable(), true, field.metadata()))
            .toArray(StructField[]::new));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StructType that && Arrays.equals(fields, that.fields);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(fields);
  }

  @Override
  public String toString() {
    return "StructType(" + joined(StructField::toString, ",") + ")";
  }

  private String joined(Function<StructField, String> text, String separator) {
    return Arrays.stream(fields).map(text).collect(Collectors.joining(separator));
  }

  private Map<String, Integer> indexes() {
    Map<String, Integer> known = indexes;
    if (known == null) {
      known = new HashMap<>();
      for (int index = 0; index < fields.length; index++) {
        known.put(fields[index].name(), index);
      }
      indexes = known;
    }
    return known;
  }
}
