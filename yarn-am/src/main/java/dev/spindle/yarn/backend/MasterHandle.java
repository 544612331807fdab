package dev.spindle.yarn.backend;

import dev.spindle.executor.transport.ApplicationKey;
import dev.spindle.proto.MasterOrder;
import dev.spindle.proto.MasterReport;
import dev.spindle.yarn.security.TokenFeed;
import java.util.function.Consumer;

/** A running ApplicationMaster, in this JVM or another. Thread-safe; no call waits. */
public interface MasterHandle {
  String applicationId();

  ApplicationKey key();

  TokenFeed tokens();

  /** How containers reach this JVM. */
  String driverHost();

  /** Sends reports to this listener from now on, one at a time. It must not block. */
  void listen(Consumer<MasterReport> listener);

  void send(MasterOrder order);
}
