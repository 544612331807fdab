package dev.spindle.hdfs.conf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.codec.JavaSerialization;
import dev.spindle.core.settings.Settings;
import dev.spindle.hdfs.Engine;
import dev.spindle.hdfs.compress.PortableZstdCodec;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.Test;

class HadoopConfigurationsTest {
  private static final String ALGORITHM = "mapreduce.fileoutputcommitter.algorithm.version";

  @Test
  void settingsOverrideOurDefaultsWhichOverrideHadoops() {
    assertThat(Engine.newConfiguration().get(ALGORITHM)).isEqualTo("1");
    Configuration conf =
        HadoopConfigurations.create(new Settings(Map.of("spark.hadoop." + ALGORITHM, "2")));
    assertThat(HadoopConfigurations.snapshot(conf).get(ALGORITHM)).isEqualTo("2");
  }

  @Test
  void aSiteFileOverridesOurDefaults() {
    Configuration conf = new Configuration();
    String site =
        "<configuration><property><name>"
            + ALGORITHM
            + "</name><value>2</value></property></configuration>";
    conf.addResource(new ByteArrayInputStream(site.getBytes(UTF_8)), "mapred-site.xml");
    assertThat(HadoopConfigurations.snapshot(conf).get(ALGORITHM)).isEqualTo("2");
  }

  @Test
  void aTaskSeesTheDriversEntriesAndNothingElse() throws IOException {
    JobConf onDriver = new JobConf(false);
    onDriver.set("base", "/data");
    onDriver.set("derived", "${base}/in");
    SharedConfiguration shared =
        (SharedConfiguration)
            JavaSerialization.deserialize(
                JavaSerialization.serialize(new SharedConfiguration(onDriver)),
                getClass().getClassLoader());
    shared.copy().set("base", "/elsewhere");
    assertThat(shared.copy().get("derived")).isEqualTo("/data/in");
    assertThat(shared.copy().size()).isEqualTo(2);
  }

  @Test
  void aClustersListOfCodecsKeepsItsOwnButNotThoseWeReplace() {
    Configuration conf = Engine.newConfiguration();
    conf.set(
        "io.compression.codecs",
        "org.apache.hadoop.io.compress.PassthroughCodec, org.apache.hadoop.io.compress.ZStandardCodec");
    SharedConfiguration shared = new SharedConfiguration(HadoopConfigurations.snapshot(conf));
    assertThat(shared.codecOf(new org.apache.hadoop.fs.Path("a.zst")))
        .isInstanceOf(PortableZstdCodec.class);
    assertThat(shared.codecOf(new org.apache.hadoop.fs.Path("a.passthrough"))).isNotNull();
  }
}
