package dev.spindle.sql.encoder;

import org.apache.spark.sql.api.java.*;

/** Calls user functions of each arity, without reflection. */
public final class UserBodies {
  private UserBodies() {}

  @SuppressWarnings({
    "unchecked",
    "rawtypes"
  }) // The arguments' classes are known only as a query runs.
  public static UserFunction.Body of(Object function, int arity) {
    return switch (arity) {
      case 0 -> in -> ((UDF0) function).call();
      case 1 -> in -> ((UDF1) function).call(in[0]);
      case 2 -> in -> ((UDF2) function).call(in[0], in[1]);
      case 3 -> in -> ((UDF3) function).call(in[0], in[1], in[2]);
      case 4 -> in -> ((UDF4) function).call(in[0], in[1], in[2], in[3]);
      case 5 -> in -> ((UDF5) function).call(in[0], in[1], in[2], in[3], in[4]);
      case 6 -> in -> ((UDF6) function).call(in[0], in[1], in[2], in[3], in[4], in[5]);
      case 7 -> in -> ((UDF7) function).call(in[0], in[1], in[2], in[3], in[4], in[5], in[6]);
      case 8 ->
          in -> ((UDF8) function).call(in[0], in[1], in[2], in[3], in[4], in[5], in[6], in[7]);
      case 9 ->
          in ->
              ((UDF9) function).call(in[0], in[1], in[2], in[3], in[4], in[5], in[6], in[7], in[8]);
      case 10 ->
          in ->
              ((UDF10) function)
                  .call(in[0], in[1], in[2], in[3], in[4], in[5], in[6], in[7], in[8], in[9]);
      case 11 ->
          in ->
              ((UDF11) function)
                  .call(
                      in[0], in[1], in[2], in[3], in[4], in[5], in[6], in[7], in[8], in[9], in[10]);
      case 12 ->
          in ->
              ((UDF12) function)
                  .call(
                      in[0], in[1], in[2], in[3], in[4], in[5], in[6], in[7], in[8], in[9], in[10],
                      in[11]);
      case 13 ->
          in ->
              ((UDF13) function)
                  .call(
                      in[0], in[1], in[2], in[3], in[4], in[5], in[6], in[7], in[8], in[9], in[10],
                      in[11], in[12]);
      case 14 ->
          in ->
              ((UDF14) function)
                  .call(
                      in[0], in[1], in[2], in[3], in[4], in[5], in[6], in[7], in[8], in[9], in[10],
                      in[11], in[12], in[13]);
      case 15 ->
          in ->
              ((UDF15) function)
                  .call(
                      in[0], in[1], in[2], in[3], in[4], in[5], in[6], in[7], in[8], in[9], in[10],
                      in[11], in[12], in[13], in[14]);
      case 16 ->
          in ->
              ((UDF16) function)
                  .call(
                      in[0], in[1], in[2], in[3], in[4], in[5], in[6], in[7], in[8], in[9], in[10],
                      in[11], in[12], in[13], in[14], in[15]);
      case 17 ->
          in ->
              ((UDF17) function)
                  .call(
                      in[0], in[1], in[2], in[3], in[4], in[5], in[6], in[7], in[8], in[9], in[10],
                      in[11], in[12], in[13], in[14], in[15], in[16]);
      case 18 ->
          in ->
              ((UDF18) function)
                  .call(
                      in[0], in[1], in[2], in[3], in[4], in[5], in[6], in[7], in[8], in[9], in[10],
                      in[11], in[12], in[13], in[14], in[15], in[16], in[17]);
      case 19 ->
          in ->
              ((UDF19) function)
                  .call(
                      in[0], in[1], in[2], in[3], in[4], in[5], in[6], in[7], in[8], in[9], in[10],
                      in[11], in[12], in[13], in[14], in[15], in[16], in[17], in[18]);
      case 20 ->
          in ->
              ((UDF20) function)
                  .call(
                      in[0], in[1], in[2], in[3], in[4], in[5], in[6], in[7], in[8], in[9], in[10],
                      in[11], in[12], in[13], in[14], in[15], in[16], in[17], in[18], in[19]);
      case 21 ->
          in ->
              ((UDF21) function)
                  .call(
                      in[0], in[1], in[2], in[3], in[4], in[5], in[6], in[7], in[8], in[9], in[10],
                      in[11], in[12], in[13], in[14], in[15], in[16], in[17], in[18], in[19],
                      in[20]);
      case 22 ->
          in ->
              ((UDF22) function)
                  .call(
                      in[0], in[1], in[2], in[3], in[4], in[5], in[6], in[7], in[8], in[9], in[10],
                      in[11], in[12], in[13], in[14], in[15], in[16], in[17], in[18], in[19],
                      in[20], in[21]);
      default -> throw new IllegalArgumentException("A user function takes at most 22 arguments.");
    };
  }
}
