package dev.spindle.sql.plan;

import java.lang.reflect.Proxy;
import org.apache.calcite.rel.metadata.MetadataHandler;
import org.apache.calcite.rel.metadata.MetadataHandlerProvider;

/**
 * Answers "unknown" to all that Calcite asks about a plan. Its own answers would compile Java
 * source at run time, and reason about types and functions that it cannot see into.
 */
final class NoMetadata implements MetadataHandlerProvider {
  @Override
  public <H extends MetadataHandler<?>> H handler(Class<H> type) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> null));
  }
}
