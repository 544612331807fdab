package dev.spindle.yarn.program;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.common.SpindleException;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

class ScalaApiTest {
  private static final String RDD = "org/apache/spark/rdd/RDD";
  private static final String TAKES_FUNCTION = "(Lscala/Function1;)V";

  @TempDir Path classes;

  @Test
  void refusesAnObjectThatReachesItThroughItsOwnClasses() throws IOException {
    writeCaller("shop/Job$", "shop/steps/Load", "()V");
    writeCaller("shop/steps/Load", RDD, TAKES_FUNCTION);

    assertThatThrownBy(this::check)
        .isInstanceOf(SpindleException.class)
        .hasMessageContaining("shop.Job uses Spark's Scala API (org.apache.spark.rdd.RDD.foreach)");
  }

  @Test
  void admitsAnObjectThatKeepsToTheJavaApi() throws IOException {
    writeCaller("shop/Job$", "org/apache/spark/api/java/JavaPairRDD", "()Lscala/Tuple2;");

    assertThatNoException().isThrownBy(this::check);
  }

  @Test
  void doesNotJudgeALibrary() throws IOException {
    writeCaller("shop/Job$", "library/Both", "()V");
    writeCaller("library/Both", RDD, TAKES_FUNCTION);

    assertThatNoException().isThrownBy(this::check);
  }

  private void check() throws IOException {
    try (URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
      ScalaApi.refuseIfUsedBy("shop.Job", loader);
    }
  }

  private void writeCaller(String name, String callee, String descriptor) throws IOException {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, name, null, "java/lang/Object", null);
    MethodVisitor method = writer.visitMethod(Opcodes.ACC_PUBLIC, "run", "()V", null, null);
    method.visitMethodInsn(Opcodes.INVOKEVIRTUAL, callee, "foreach", descriptor, false);
    Path file = classes.resolve(name + ".class");
    Files.createDirectories(file.getParent());
    Files.write(file, writer.toByteArray());
  }
}
