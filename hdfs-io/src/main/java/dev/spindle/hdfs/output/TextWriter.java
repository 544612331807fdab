package dev.spindle.hdfs.output;

import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.pipeline.Specializer;
import dev.spindle.hdfs.fs.FileSystems;
import java.io.OutputStream;
import java.util.concurrent.Callable;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.ReflectionUtils;

/** Writes the same files as TextOutputFormat, a buffer at a time instead of a line at a time. */
record TextWriter() implements MapredOutput.PartWriter {
  @Override
  public long write(Cursor<?> records, JobConf conf, String name) throws Exception {
    CompressionCodec codec =
        FileOutputFormat.getCompressOutput(conf)
            ? ReflectionUtils.newInstance(
                FileOutputFormat.getOutputCompressorClass(conf, GzipCodec.class), conf)
            : null;
    Path path =
        FileOutputFormat.getTaskOutputPath(
            conf, codec == null ? name : name + codec.getDefaultExtension());
    try (OutputStream file = FileSystems.get(path, conf).create(path);
        OutputStream out = codec == null ? file : codec.createOutputStream(file)) {
      Callable<?> loop =
          Specializer.create(Callable.class, LineLoop.class, records, records, records, out);
      return (Long) loop.call();
    }
  }
}
