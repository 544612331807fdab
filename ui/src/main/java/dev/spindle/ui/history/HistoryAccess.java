package dev.spindle.ui.history;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.settings.WebSettings;
import dev.spindle.hdfs.conf.HadoopConfigurations;
import dev.spindle.ui.access.ProxyHosts;
import dev.spindle.ui.access.Viewers;
import dev.spindle.ui.http.Call;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.security.Groups;

/** Decides whose applications a caller of the history server may see. */
final class HistoryAccess {
  private final Optional<Boolean> aclsEnabled;
  private final Optional<String> userHeader;
  private final ProxyHosts proxies;
  private final List<String> adminUsers;
  private final List<String> adminGroups;
  private final Groups groups;

  HistoryAccess(Settings server) {
    aclsEnabled = server.find(WebSettings.HISTORY_ACLS_ENABLED);
    userHeader = server.find(WebSettings.HISTORY_USER_HEADER);
    proxies = new ProxyHosts(server.get(WebSettings.HISTORY_PROXIES));
    adminUsers = server.get(WebSettings.HISTORY_ADMIN_USERS);
    adminGroups = server.get(WebSettings.HISTORY_ADMIN_GROUPS);
    groups = new Groups(HadoopConfigurations.create(server));
  }

  Optional<String> user(Call call) {
    return userHeader.flatMap(call::header).filter(name -> proxies.include(call.caller()));
  }

  boolean allows(Optional<String> user, EventLogs.Log log) {
    return !aclsEnabled.orElseGet(() -> hadAcls(log))
        || Viewers.of(log.attempt().user(), log.access())
            .and(adminUsers, adminGroups)
            .include(user, groups);
  }

  /** A value that cannot be read, as when it was redacted, keeps the application closed. */
  private static boolean hadAcls(EventLogs.Log log) {
    try {
      return log.access().get(WebSettings.ACLS_ENABLED);
    } catch (SpindleException e) {
      return true;
    }
  }
}
