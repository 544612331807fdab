package dev.spindle.sql.encoder;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.sql.expression.ColumnRef;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.function.cast.Casts;
import dev.spindle.sql.schema.Schemas;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchBuilder;
import dev.spindle.sql.vector.BatchCursor;
import dev.spindle.sql.vector.VectorBuilder;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;

/**
 * Converts whole batches. An object with parts takes a column for each, and any other takes one.
 */
public final class ObjectEncoder<T> implements Encoder<T> {
  private static final long serialVersionUID = 1;
  private static final int FIRST_CAPACITY = 64;

  private final Converter converter;

  /** An encoder, and the expressions that give the columns that it reads. */
  public record Bound<T>(ObjectEncoder<T> encoder, List<Expression> columns) {}

  public ObjectEncoder(Converter converter) {
    this.converter = converter;
  }

  public static <T> ObjectEncoder<T> of(Encoder<T> encoder) {
    if (encoder instanceof ObjectEncoder<T> known) {
      return known;
    }
    throw new IllegalArgumentException(
        "An encoder must come from Encoders, unlike " + encoder + ".");
  }

  public Converter converter() {
    return converter;
  }

  public boolean hasParts() {
    return converter instanceof StructConverter;
  }

  public boolean isOfRows() {
    return converter instanceof RowConverter;
  }

  public List<Field> fields() {
    return hasParts()
        ? converter.type().fields()
        : List.of(new Field("value", converter.type(), converter.nullable()));
  }

  @Override
  public StructType schema() {
    return converter instanceof RowConverter rows ? rows.schema() : Schemas.struct(fields());
  }

  @Override
  public ClassTag<T> clsTag() {
    return ClassTag.apply(converter.javaClass());
  }

  /** Finds and widens the columns that the objects are made of, or refuses. */
  public Bound<T> bind(List<Field> fields, ZoneId zone) {
    if (!hasParts() && fields.size() != 1) {
      throw new AnalysisFailure(
          "A %s is made of one column, but there are %s. Select one."
              .formatted(converter.javaClass().getSimpleName(), Field.names(fields)));
    }
    int[] sources =
        converter instanceof BeanConverter bean
            ? bean.sources(fields)
            : IntStream.range(0, fields.size()).toArray();
    List<Field> chosen = Arrays.stream(sources).mapToObj(fields::get).toList();
    ObjectEncoder<T> reader =
        new ObjectEncoder<>(
            hasParts()
                ? converter.reading(Type.struct(chosen), "")
                : converter.reading(chosen.get(0).type(), chosen.get(0).name()));
    List<Field> wanted = reader.fields();
    return new Bound<>(
        reader,
        IntStream.range(0, sources.length)
            .mapToObj(
                index ->
                    Casts.cast(
                        new ColumnRef(
                            sources[index], chosen.get(index).type(), chosen.get(index).nullable()),
                        wanted.get(index).type(),
                        zone))
            .toList());
  }

  public List<T> decode(Batch batch) {
    int rows = batch.size();
    @Nullable Object[] objects = new Object[rows];
    if (converter instanceof StructConverter struct) {
      int width = struct.parts.length;
      @Nullable Object[][] values = new Object[rows][];
      for (int row = 0; row < rows; row++) {
        values[row] = new Object[width];
      }
      for (int column = 0; column < width; column++) {
        requireNonNull(struct.parts[column]).read(batch.column(column), rows, objects);
        for (int row = 0; row < rows; row++) {
          values[row][column] = objects[row];
        }
      }
      for (int row = 0; row < rows; row++) {
        objects[row] = struct.create(values[row]);
      }
    } else {
      converter.read(batch.column(0), rows, objects);
    }
    return Unchecked.cast(Arrays.asList(objects));
  }

  public RDD<T> decode(RDD<Batch> batches) {
    return batches.flatMap(batch -> decode(batch).iterator(), false);
  }

  public Batch encode(List<? extends T> objects) {
    List<Field> fields = fields();
    BatchBuilder out = new BatchBuilder(Field.types(fields), objects.size());
    objects.forEach(object -> add(object, fields, out));
    return out.build();
  }

  public RDD<Batch> encode(RDD<? extends T> objects) {
    return objects.transform((partition, records, task) -> encode(records), false);
  }

  /** Reads each object before it asks for the next, which may be the same one, changed. */
  private Cursor<Batch> encode(Cursor<?> objects) {
    List<Field> fields = fields();
    return new BatchCursor() {
      private int capacity = FIRST_CAPACITY;

      @Override
      protected @Nullable Batch produce() throws Exception {
        BatchBuilder out = new BatchBuilder(Field.types(fields), capacity);
        // Asking whether it is full goes through all columns.
        while ((out.size() > FIRST_CAPACITY && out.size() % 16 != 0) || !out.isFull()) {
          Object next = objects.next();
          if (next == END) {
            break;
          }
          add(next, fields, out);
        }
        capacity = out.size();
        return out.size() == 0 ? null : out.build();
      }
    };
  }

  private void add(@Nullable Object object, List<Field> fields, BatchBuilder out) {
    if (!(converter instanceof StructConverter struct)) {
      add(converter, object, fields.get(0), out.column(0));
    } else if (object == null) {
      throw new SpindleException(
          "A Dataset of "
              + converter.javaClass().getSimpleName()
              + " cannot hold null. Filter it out, or use flatMap.");
    } else {
      struct.check(object);
      for (int part = 0; part < struct.parts.length; part++) {
        add(
            requireNonNull(struct.parts[part]),
            struct.get(object, part),
            fields.get(part),
            out.column(part));
      }
    }
    out.endRow();
  }

  /** Adds a value, or fails naming the field that it does not suit. */
  static void add(Converter converter, @Nullable Object value, Field field, VectorBuilder out) {
    if (value == null && !field.nullable()) {
      throw Converter.unwantedNull(field.name());
    }
    try {
      converter.add(value, out);
    } catch (ClassCastException e) {
      throw new SpindleException(
          "`%s` is declared as %s, but was given a %s that is not one. Change the type or the value."
              .formatted(field.name(), field.type(), requireNonNull(value).getClass().getName()),
          e);
    }
  }
}
