package dev.spindle.core.common;

import org.jspecify.annotations.Nullable;

/** The two places where the engine steps around the compiler. */
public final class Unchecked {
  private Unchecked() {}

  /** Gives a user's record, which may be null, the type that was erased from it. */
  @SuppressWarnings({"unchecked", "NullAway", "TypeParameterUnusedInFormals"})
  public static <T> T cast(@Nullable Object record) {
    return (T) record;
  }

  /** Throws a checked exception as it is, through a signature that does not declare it. */
  @SuppressWarnings("unchecked")
  public static <E extends Throwable> RuntimeException rethrow(Throwable failure) throws E {
    throw (E) failure;
  }
}
