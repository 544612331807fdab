package dev.spindle.packages;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.Settings;
import dev.spindle.yarn.files.FileSettings;
import dev.spindle.yarn.files.PackageResolver;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession.CloseableSession;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.Exclusion;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;
import org.eclipse.aether.supplier.RepositorySystemSupplier;
import org.eclipse.aether.supplier.SessionBuilderSupplier;
import org.eclipse.aether.util.repository.SimpleArtifactDescriptorPolicy;

/** Resolves packages as Maven resolves a project's dependencies for run time. */
public final class MavenPackages implements PackageResolver {
  private static final Logger LOG = LogManager.getLogger(MavenPackages.class);

  /** Spindle stands in for these. */
  private static final List<String> ALWAYS_EXCLUDED =
      List.of("org.apache.spark:*", "org.scala-lang:scala-library", "dev.spindle:*");

  /** Honouring this would take Ivy, and ignoring it could bypass a site's mirror. */
  private static final String IVY_SETTINGS = "spark.jars.ivySettings";

  private static final String PART = "[^:\\s/\\\\]+";

  @Override
  public List<Path> resolve(Settings settings) {
    if (!settings.asMap().getOrDefault(IVY_SETTINGS, "").isBlank()
        && settings.find(FileSettings.DEFAULT_REPOSITORIES).isEmpty()) {
      throw new SpindleException(
          "Spindle cannot read %s. List that file's repositories in %s."
              .formatted(IVY_SETTINGS, FileSettings.DEFAULT_REPOSITORIES.key()));
    }
    CollectRequest wanted = new CollectRequest().setDependencies(dependencies(settings));
    RepositorySystem maven = new RepositorySystemSupplier().get();
    try (CloseableSession session = session(maven, settings)) {
      wanted.setRepositories(maven.newResolutionRepositories(session, Repositories.of(settings)));
      List<Path> jars =
          maven
              .resolveDependencies(session, new DependencyRequest(wanted, null))
              .getArtifactResults()
              .stream()
              .map(result -> result.getArtifact())
              .filter(artifact -> !artifact.getExtension().equals("pom"))
              .map(artifact -> artifact.getPath())
              .toList();
      LOG.info("The packages come to {} jar(s).", jars.size());
      return jars;
    } catch (DependencyResolutionException e) {
      throw new SpindleException(
          "Cannot fetch --packages. %s\nCheck the coordinates and --repositories, or leave a dependency out with --exclude-packages."
              .formatted(reason(e)),
          e);
    } finally {
      maven.shutdown();
    }
  }

  private static CloseableSession session(RepositorySystem maven, Settings settings) {
    Path cache =
        settings
            .find(FileSettings.PACKAGE_CACHE)
            .map(Path::of)
            .orElse(Path.of(System.getProperty("user.home"), ".cache"));
    return new SessionBuilderSupplier(maven)
        .get()
        .withLocalRepositoryBaseDirectories(cache.resolve("spindle-packages").toAbsolutePath())
        .setSystemProperties(System.getProperties()) // The profiles in POMs depend on them.
        .setConfigProperty("aether.transport.apache.useSystemProperties", true) // For proxies.
        .setIgnoreArtifactDescriptorRepositories(true)
        // A missing or broken POM would otherwise pass for one without dependencies.
        .setArtifactDescriptorPolicy(new SimpleArtifactDescriptorPolicy(false, false))
        .build();
  }

  private static List<Dependency> dependencies(Settings settings) {
    List<Exclusion> exclusions =
        Stream.concat(
                ALWAYS_EXCLUDED.stream(), settings.get(FileSettings.EXCLUDED_PACKAGES).stream())
            .map(text -> parts(text, "--exclude-packages", "GROUP:ARTIFACT"))
            .map(parts -> new Exclusion(parts.get(0), parts.get(1), "*", "*"))
            .toList();
    return settings.get(FileSettings.PACKAGES).stream()
        .map(text -> parts(text, "--packages", "GROUP:ARTIFACT:VERSION"))
        .map(parts -> new DefaultArtifact(parts.get(0), parts.get(1), "jar", parts.get(2)))
        .map(artifact -> new Dependency(artifact, "compile", false, exclusions))
        .toList();
  }

  private static List<String> parts(String text, String flag, String form) {
    if (!text.matches(form.replaceAll("[A-Z]+", Matcher.quoteReplacement(PART)))) {
      throw new SpindleException("%s takes %s, but was given '%s'.".formatted(flag, form, text));
    }
    return List.of(text.split(":", -1));
  }

  /** The outer message names the package, and the innermost what went wrong with it. */
  private static String reason(Exception failure) {
    String outer = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    Throwable innermost = failure;
    while (innermost.getCause() != null) {
      innermost = innermost.getCause();
    }
    String inner = String.valueOf(innermost.getMessage());
    return outer.contains(inner) ? outer : outer + ": " + inner;
  }
}
