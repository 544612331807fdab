package org.apache.spark.sql;

import java.io.Serializable;
import java.util.List;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The older face of a {@link SparkSession}. */
public class SQLContext implements Serializable {
  private static final long serialVersionUID = 1;

  private final SparkSession spark;

  public SQLContext(SparkSession spark) {
    this.spark = spark;
  }

  public static SQLContext getOrCreate(SparkContext context) {
    return SparkSession.builder().sparkContext(context).getOrCreate().sqlContext();
  }

  public SparkSession sparkSession() {
    return spark;
  }

  public SparkContext sparkContext() {
    return spark.sparkContext();
  }

  public SQLContext newSession() {
    return spark.newSession().sqlContext();
  }

  public void setConf(String key, String value) {
    spark.conf().set(key, value);
  }

  public String getConf(String key) {
    return spark.conf().get(key);
  }

  public @Nullable String getConf(String key, @Nullable String fallback) {
    return spark.conf().get(key, fallback);
  }

  public UDFRegistration udf() {
    return spark.udf();
  }

  public DataFrameReader read() {
    return spark.read();
  }

  public Dataset<Row> sql(String text) {
    return spark.sql(text);
  }

  public Dataset<Row> table(String name) {
    return spark.table(name);
  }

  public String[] tableNames() {
    return spark.session().views().names().stream()
        .filter(name -> !name.startsWith("global_temp."))
        .toArray(String[]::new);
  }

  public void dropTempTable(String name) {
    spark.catalog().dropTempView(name);
  }

  public boolean isCached(String name) {
    return spark.catalog().isCached(name);
  }

  public void cacheTable(String name) {
    spark.catalog().cacheTable(name);
  }

  public void uncacheTable(String name) {
    spark.catalog().uncacheTable(name);
  }

  public void clearCache() {
    spark.catalog().clearCache();
  }

  public Dataset<Row> emptyDataFrame() {
    return spark.emptyDataFrame();
  }

  public Dataset<Row> range(long end) {
    return spark.range(end).toDF();
  }

  public Dataset<Row> range(long start, long end) {
    return spark.range(start, end).toDF();
  }

  public Dataset<Row> createDataFrame(List<Row> rows, StructType schema) {
    return spark.createDataFrame(rows, schema);
  }

  public Dataset<Row> createDataFrame(RDD<Row> rows, StructType schema) {
    return spark.createDataFrame(rows, schema);
  }

  public Dataset<Row> createDataFrame(JavaRDD<Row> rows, StructType schema) {
    return spark.createDataFrame(rows, schema);
  }

  public Dataset<Row> createDataFrame(List<?> beans, Class<?> type) {
    return spark.createDataFrame(beans, type);
  }

  public Dataset<Row> createDataFrame(JavaRDD<?> beans, Class<?> type) {
    return spark.createDataFrame(beans, type);
  }

  public <T> Dataset<T> createDataset(List<T> objects, Encoder<T> encoder) {
    return spark.createDataset(objects, encoder);
  }

  public <T> Dataset<T> createDataset(RDD<T> objects, Encoder<T> encoder) {
    return spark.createDataset(objects, encoder);
  }
}
