package org.longcoref.model.hub;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Single requests to the hub.
 *
 * <p>Redirects are followed here, since large files come from other hosts, which must not see the
 * token. HttpURLConnection serves because HttpClient cannot time out on a body that stalls.
 */
final class HubHttp {
  private static final int MAX_REDIRECTS = 10;
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
  private static final String COMMIT = "X-Repo-Commit";
  private static final String LINKED_ETAG = "X-Linked-Etag";
  private static final String LINKED_SIZE = "X-Linked-Size";

  /** The seconds until a limit is lifted, as in {@code "resolvers";r=0;t=120}. */
  private static final Pattern RESET = Pattern.compile("\\bt=(\\d{1,9})");

  /** What the hub says of a file. The size is -1 if it does not say. */
  record Listing(String commit, String etag, long size) {}

  /** A file's bytes, from {@code start} on. */
  record Body(InputStream bytes, long start) {}

  /** The hub answered, but not with the file. */
  static final class Refusal extends IOException {
    private static final long serialVersionUID = 1L;

    final int status;

    /** How long the hub asks to be left alone, or null. */
    final @Nullable Duration pause;

    Refusal(int status, @Nullable Duration pause) {
      super("HTTP status " + status);
      this.status = status;
      this.pause = pause;
    }

    boolean mayPass() {
      return status == 408 || status == 429 || status >= 500;
    }
  }

  private final HubSettings settings;

  HubHttp(HubSettings settings) {
    this.settings = settings;
  }

  Listing describe(Snapshot snapshot, String file) throws IOException {
    Map<String, String> hubHeaders = new HashMap<>();
    HttpURLConnection answer = request("HEAD", address(snapshot, file), 0, hubHeaders);
    String commit = hubHeaders.getOrDefault(COMMIT, snapshot.revision());
    String etag = hubHeaders.getOrDefault(LINKED_ETAG, answer.getHeaderField("ETag"));
    String bareEtag = etag == null ? "" : etag.replaceFirst("^W/", "").replace("\"", "");
    // Both become file names.
    if (!Snapshot.isCommit(commit) || !bareEtag.matches("[\\w-]{1,128}")) {
      throw new IOException("the answer names no commit and checksum, as a model hub's would");
    }
    String size = hubHeaders.getOrDefault(LINKED_SIZE, "");
    return new Listing(
        commit,
        bareEtag,
        size.matches("\\d{1,18}") ? Long.parseLong(size) : answer.getContentLengthLong());
  }

  /** Asks for a file from a byte on. A server may send it from the start instead. */
  Body open(Snapshot snapshot, String file, long from) throws IOException {
    HttpURLConnection answer = request("GET", address(snapshot, file), from, new HashMap<>());
    boolean partial = answer.getResponseCode() == HttpURLConnection.HTTP_PARTIAL;
    return new Body(answer.getInputStream(), partial ? from : 0);
  }

  private URI address(Snapshot snapshot, String file) {
    String revision = snapshot.revision().replace("/", "%2F");
    return URI.create(
        settings.endpoint() + "/" + snapshot.id() + "/resolve/" + revision + "/" + file);
  }

  private HttpURLConnection request(
      String method, URI first, long from, Map<String, String> hubHeaders) throws IOException {
    URI address = first;
    for (int hop = 0; hop <= MAX_REDIRECTS; hop++) {
      HttpURLConnection connection = connect(method, address, from);
      int status = connection.getResponseCode();
      for (String name : List.of(COMMIT, LINKED_ETAG, LINKED_SIZE)) {
        Optional.ofNullable(connection.getHeaderField(name))
            .ifPresent(value -> hubHeaders.putIfAbsent(name, value));
      }
      if (status == HttpURLConnection.HTTP_OK || status == HttpURLConnection.HTTP_PARTIAL) {
        return connection;
      }
      String location = connection.getHeaderField("Location");
      if (!REDIRECTS.contains(status) || location == null) {
        Duration pause = status == 429 || status == 503 ? pauseAskedBy(connection) : null;
        connection.disconnect();
        throw new Refusal(status, pause);
      }
      // A storage link may be signed for GET alone, and the hub has said all that is needed.
      if (method.equals("HEAD")
          && hubHeaders.keySet().containsAll(Set.of(LINKED_ETAG, LINKED_SIZE))) {
        return connection;
      }
      connection.disconnect();
      address = redirected(address, location);
    }
    throw new IOException("more than " + MAX_REDIRECTS + " redirects");
  }

  private static @Nullable Duration pauseAskedBy(HttpURLConnection answer) {
    long seconds = answer.getHeaderFieldLong("Retry-After", -1);
    long date = seconds < 0 ? answer.getHeaderFieldDate("Retry-After", -1) : -1;
    Matcher reset = RESET.matcher(Objects.toString(answer.getHeaderField("RateLimit"), ""));
    return seconds >= 0
        ? Duration.ofSeconds(seconds)
        : date >= 0
            ? Duration.ofMillis(Math.max(0, date - System.currentTimeMillis()))
            : reset.find() ? Duration.ofSeconds(Long.parseLong(reset.group(1))) : null;
  }

  static URI redirected(URI from, String location) throws IOException {
    URI to;
    try {
      to = from.resolve(location);
    } catch (IllegalArgumentException e) {
      throw new IOException("a redirect to a malformed address", e);
    }
    if (to.getHost() == null
        || !(to.getScheme().equals("https") || to.getScheme().equals(from.getScheme()))) {
      throw new IOException("a redirect to an insecure address");
    }
    return to;
  }

  private HttpURLConnection connect(String method, URI address, long from) throws IOException {
    Optional<WebProxy> proxy = WebProxy.of(address, settings);
    HttpURLConnection connection =
        proxy.isPresent()
            ? proxy.get().open(address)
            : (HttpURLConnection) address.toURL().openConnection();
    connection.setRequestMethod(method);
    connection.setInstanceFollowRedirects(false);
    connection.setUseCaches(false);
    connection.setConnectTimeout((int) Math.min(10_000, settings.timeout().toMillis()));
    connection.setReadTimeout((int) settings.timeout().toMillis());
    connection.setRequestProperty("User-Agent", "longcoref");
    connection.setRequestProperty("Accept", "*/*");
    connection.setRequestProperty("Accept-Encoding", "identity");
    if (from > 0) {
      connection.setRequestProperty("Range", "bytes=" + from + "-");
    }
    if (isEndpoint(address)) {
      settings
          .token()
          .ifPresent(token -> connection.setRequestProperty("Authorization", "Bearer " + token));
    }
    return connection;
  }

  private boolean isEndpoint(URI address) {
    URI endpoint = settings.endpoint();
    return endpoint.getScheme().equals(address.getScheme())
        && endpoint.getHost().equalsIgnoreCase(address.getHost())
        && endpoint.getPort() == address.getPort();
  }
}
