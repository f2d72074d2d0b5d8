package org.longcoref.model.hub;

import java.io.IOException;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.URI;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;

/** A proxy named by https_proxy or http_proxy, which Java by itself ignores. */
record WebProxy(String host, int port, @Nullable String credentials) {
  private static final String REFUSED_SCHEMES = "jdk.http.auth.tunneling.disabledSchemes";

  /** The proxy for an address, unless there is none or no_proxy exempts it. */
  static Optional<WebProxy> of(URI target, HubSettings settings) {
    String variable = target.getScheme().toLowerCase(Locale.ROOT) + "_proxy";
    if (isExempt(target, settings.first("no_proxy", "NO_PROXY").orElse(""))) {
      return Optional.empty();
    }
    return settings
        .first(variable, variable.toUpperCase(Locale.ROOT), "all_proxy", "ALL_PROXY")
        .map(WebProxy::parse);
  }

  private static boolean isExempt(URI target, String exemptions) {
    String host = "." + target.getHost().toLowerCase(Locale.ROOT);
    String hostAndPort = host + ":" + target.getPort();
    return Stream.of(exemptions.toLowerCase(Locale.ROOT).split("[,\\s]+"))
        .map(entry -> "." + entry.replaceFirst("^\\*?\\.", ""))
        .anyMatch(
            entry -> entry.equals(".*") || host.endsWith(entry) || hostAndPort.endsWith(entry));
  }

  private static WebProxy parse(String value) {
    // The message leaves the value out, since it may hold a password.
    String complaint =
        "The proxy variable is not an address like http://proxy.example.org:3128. Correct https_proxy, http_proxy or all_proxy.";
    URI address;
    try {
      address = URI.create(value.contains("://") ? value : "http://" + value);
    } catch (IllegalArgumentException e) {
      throw new BadInputException(complaint);
    }
    if (address.getHost() == null
        || !address.getScheme().equals("http")
        || address.getPort() > 65_535) {
      throw new BadInputException(complaint);
    }
    return new WebProxy(
        address.getHost(), address.getPort() < 0 ? 80 : address.getPort(), address.getUserInfo());
  }

  HttpURLConnection open(URI target) throws IOException {
    if (credentials != null && System.getProperty(REFUSED_SCHEMES) == null) {
      // Java withholds a password from a tunnelling proxy by default; this user has supplied one.
      System.setProperty(REFUSED_SCHEMES, "");
    }
    Proxy proxy = new Proxy(Proxy.Type.HTTP, new InetSocketAddress(host, port));
    HttpURLConnection connection = (HttpURLConnection) target.toURL().openConnection(proxy);
    if (credentials != null) {
      connection.setAuthenticator(authenticator(credentials.split(":", 2)));
    }
    return connection;
  }

  private static Authenticator authenticator(String[] userAndPassword) {
    return new Authenticator() {
      @Override
      protected @Nullable PasswordAuthentication getPasswordAuthentication() {
        String password = userAndPassword.length > 1 ? userAndPassword[1] : "";
        return getRequestorType() == RequestorType.PROXY
            ? new PasswordAuthentication(userAndPassword[0], password.toCharArray())
            : null;
      }
    };
  }

  @Override
  public String toString() {
    return host + ":" + port;
  }
}
