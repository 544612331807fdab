package dev.spindle.ui.access;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;

/** The machines whose word on a caller's name is believed. */
public record ProxyHosts(List<String> names) {
  /** Names are looked up each time, within the JVM's cache, for a proxy can move. */
  public boolean include(InetAddress caller) {
    return names.stream().anyMatch(name -> addressesOf(name).contains(caller));
  }

  private static List<InetAddress> addressesOf(String name) {
    try {
      return List.of(InetAddress.getAllByName(name));
    } catch (UnknownHostException e) {
      return List.of(); // One of several may be out of service.
    }
  }
}
