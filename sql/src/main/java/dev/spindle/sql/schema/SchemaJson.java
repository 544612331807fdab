package dev.spindle.sql.schema;

import dev.spindle.sql.type.AnalysisFailure;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.sql.types.*;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Types in the JSON form that Spark keeps, among other places, in Parquet files. */
public final class SchemaJson {
  private SchemaJson() {}

  public static String write(DataType type, boolean pretty) {
    return JsonTrees.write(tree(type), pretty);
  }

  /** Throws {@link IllegalArgumentException} for anything but a supported type. */
  public static DataType read(String json) {
    return type(JsonTrees.read(json));
  }

  private static Object tree(DataType type) {
    Map<String, Object> tree = new LinkedHashMap<>();
    tree.put("type", type.typeName());
    if (type instanceof StructType struct) {
      tree.put("fields", Arrays.stream(struct.fields()).map(SchemaJson::tree).toList());
    } else if (type instanceof ArrayType array) {
      tree.put("elementType", tree(array.elementType()));
      tree.put("containsNull", array.containsNull());
    } else if (type instanceof MapType map) {
      tree.put("keyType", tree(map.keyType()));
      tree.put("valueType", tree(map.valueType()));
      tree.put("valueContainsNull", map.valueContainsNull());
    } else {
      return type.typeName();
    }
    return tree;
  }

  private static Object tree(StructField field) {
    Map<String, Object> tree = new LinkedHashMap<>();
    tree.put("name", field.name());
    tree.put("type", tree(field.dataType()));
    tree.put("nullable", field.nullable());
    tree.put("metadata", field.metadata().tree());
    return tree;
  }

  private static DataType type(@Nullable Object tree) {
    if (tree instanceof String name) {
      try {
        return DdlParser.type(name);
      } catch (AnalysisFailure e) {
        throw new IllegalArgumentException(e.getMessage(), e);
      }
    } else if (tree instanceof Map<?, ?> members) {
      Object kind = members.get("type");
      if ("struct".equals(kind) && members.get("fields") instanceof List<?> fields) {
        return new StructType(fields.stream().map(SchemaJson::field).toArray(StructField[]::new));
      } else if ("array".equals(kind) && members.get("containsNull") instanceof Boolean nullable) {
        return new ArrayType(type(members.get("elementType")), nullable);
      } else if ("map".equals(kind)
          && members.get("valueContainsNull") instanceof Boolean nullable) {
        return new MapType(type(members.get("keyType")), type(members.get("valueType")), nullable);
      }
    }
    throw new IllegalArgumentException(JsonTrees.write(tree, false) + " is not a supported type.");
  }

  private static StructField field(@Nullable Object tree) {
    if (tree instanceof Map<?, ?> members && members.get("name") instanceof String name) {
      return new StructField(
          name,
          type(members.get("type")),
          !Objects.equals(members.get("nullable"), false),
          members.get("metadata") instanceof Map<?, ?> metadata
              ? new Metadata(metadata)
              : Metadata.empty());
    }
    throw new IllegalArgumentException(JsonTrees.write(tree, false) + " is not a field.");
  }
}
