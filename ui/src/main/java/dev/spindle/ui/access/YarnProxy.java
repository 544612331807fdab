package dev.spindle.ui.access;

import dev.spindle.ui.http.Call;
import dev.spindle.ui.http.Reply;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.net.NetUtils;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.webapp.util.WebAppUtils;

/** YARN's web proxy, which is in each ResourceManager unless the cluster runs it apart. */
public final class YarnProxy {
  private static final String USER_COOKIE = "proxy-user";

  private final ProxyHosts hosts;
  private final String applicationUrl;

  public YarnProxy(Configuration hadoop, String applicationId) {
    Configuration yarn = new YarnConfiguration(hadoop);
    List<String> addresses = WebAppUtils.getProxyHostsAndPortsForAmFilter(yarn);
    hosts =
        new ProxyHosts(
            addresses.stream()
                .map(address -> NetUtils.createSocketAddrUnresolved(address).getHostString())
                .toList());
    // A ResourceManager on standby sends the browser on to the active one.
    applicationUrl =
        WebAppUtils.getHttpSchemePrefix(yarn) + addresses.get(0) + "/proxy/" + applicationId;
  }

  public boolean made(Call call) {
    return hosts.include(call.caller());
  }

  /** Sends a caller who came directly to the same page by way of the proxy. */
  public Reply detour(Call call) {
    return Reply.redirect(applicationUrl + call.target());
  }

  /** Only to be believed of a call that the proxy {@link #made}. */
  public Optional<String> user(Call call) {
    return call.cookie(USER_COOKIE).map(name -> URLDecoder.decode(name, StandardCharsets.UTF_8));
  }
}
