package dev.spindle.yarn.program;

import dev.spindle.core.common.SpindleException;
import dev.spindle.executor.launch.ApplicationClassLoader;
import dev.spindle.executor.launch.ClassPaths;
import dev.spindle.executor.settings.ExecutorSettings;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.hadoop.util.ShutdownHookManager;

/** Runs a program's main method in this JVM, which is then the driver. */
public final class ProgramRunner {
  /** After the hooks that stop contexts and flush the program's open files. */
  private static final int LAST_HOOK_PRIORITY = 0;

  private static final Duration HOOK_LIMIT = Duration.ofMinutes(2);

  private static final String NODES_JAVA_KEY = "spark.yarn.appMasterEnv.JAVA_HOME";

  private final Program program;
  private final ExitWatcher exit = new ExitWatcher();

  public ProgramRunner(Program program) {
    this.program = program;
  }

  /** Calls {@code listener} as the JVM shuts down, however that comes about. Call at most once. */
  public void onEnd(Consumer<ProgramEnd> listener) {
    Runtime.getRuntime().addShutdownHook(exit);
    ShutdownHookManager.get()
        .addShutdownHook(
            () -> listener.accept(exit.awaitEnd()),
            LAST_HOOK_PRIORITY,
            HOOK_LIMIT.toSeconds(),
            TimeUnit.SECONDS);
  }

  /** Returns if main does. If it throws, reports that and exits with status 1. */
  public void run() {
    try {
      program.settings().asMap().forEach(System::setProperty);
      System.setProperty(
          ExecutorSettings.JARS.key(),
          program.jars().stream()
              .map(jar -> jar.toUri().toString().replace(",", "%2C"))
              .collect(Collectors.joining(",")));
      ClassLoader loader = classLoader();
      Thread.currentThread().setContextClassLoader(loader);
      findMain(loader).invokeExact(program.arguments().toArray(String[]::new));
    } catch (Throwable failure) {
      fail(failure);
    }
  }

  /** Reports a failure as one of the program's, and exits with status 1. */
  @SuppressWarnings("SystemExitOutsideMain") // The program's other threads must not outlive it.
  public void fail(Throwable failure) {
    if (exit.hasEnded()) {
      return; // The shutdown is the cause, and has already fixed the exit status.
    }
    try {
      String report = FailureReport.of(failure, program.settings().get(DriverSettings.VERBOSE));
      exit.mainFailed(report);
      System.err.println(report);
    } finally {
      System.exit(1);
    }
  }

  /**
   * Refuses a program that could not start on a node, without running any of its code. One that may
   * use classes or a Java that only the nodes have is left to them.
   */
  public void checkMain() {
    if (!program.jars().isEmpty()
        && program.settings().get(DriverSettings.CLASS_PATH).isBlank()
        && !program.settings().asMap().containsKey(NODES_JAVA_KEY)) {
      findMain(classLoader());
    }
  }

  private ClassLoader classLoader() {
    List<Path> entries =
        new ArrayList<>(ClassPaths.expand(program.settings().get(DriverSettings.CLASS_PATH)));
    entries.addAll(program.jars());
    return new ApplicationClassLoader(entries, ProgramRunner.class.getClassLoader());
  }

  private MethodHandle findMain(ClassLoader loader) {
    String name = program.mainClass();
    ScalaApi.refuseIfUsedBy(name, loader);
    try {
      Method main = Class.forName(name, false, loader).getMethod("main", String[].class);
      if (!Modifier.isStatic(main.getModifiers()) || main.getReturnType() != void.class) {
        throw new NoSuchMethodException(name);
      }
      main.setAccessible(true); // As with the java command, the class need not be public.
      return MethodHandles.lookup().unreflect(main).asFixedArity();
    } catch (ClassNotFoundException e) {
      throw new SpindleException(
          "There is no class %s in %s. Give its full name, with the package, to --class."
              .formatted(
                  name,
                  program.jars().isEmpty()
                      ? "the class path"
                      : program.jars().get(0).getFileName()));
    } catch (NoSuchMethodException | IllegalAccessException e) {
      throw new SpindleException(name + " has no method public static void main(String[]).");
    } catch (UnsupportedClassVersionError e) {
      throw new SpindleException(
          "%s was compiled for a newer Java than %s, which runs the driver. Set JAVA_HOME (in cluster mode, spark.yarn.appMasterEnv.JAVA_HOME), or compile with --release %s. %s"
              .formatted(
                  name, Runtime.version().feature(), Runtime.version().feature(), e.getMessage()),
          e);
    }
  }
}
