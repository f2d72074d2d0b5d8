package org.longcoref.model.hub;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.commons.codec.digest.DigestUtils;

/** A hub of one repository on the loopback interface, which can be made to misbehave. */
public final class FakeHub implements AutoCloseable {
  public static final String ID = "acme/encoder";
  public static final String COMMIT = "0123456789abcdef0123456789abcdef01234567";

  /** What goes wrong with one download. */
  enum Fault {
    BUSY,
    LIMITED,
    TOLD_TO_WAIT,
    BANNED,
    CUT_SHORT,
    STALL,
    WRONG_BYTES,
    IGNORE_RANGE
  }

  /** A request as it arrived. */
  public record Request(String method, String address, String authorization, String range) {}

  public final Map<String, byte[]> files = new ConcurrentHashMap<>();
  public final List<Request> requests = new CopyOnWriteArrayList<>();
  final Queue<Fault> faults = new ConcurrentLinkedQueue<>();
  volatile FakeHub storage;
  volatile String requiredToken;
  volatile String requiredProxyLogin;
  volatile String commit = COMMIT;

  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();

  public FakeHub() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            answer(exchange);
          }
        });
    server.setExecutor(threads);
    server.start();
  }

  public String address() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** An environment that knows only this hub and this home folder. */
  public Map<String, String> environment(Path home) {
    return new HashMap<>(Map.of("HF_ENDPOINT", address(), "HOME", home.toString()));
  }

  public String sha256(String file) throws IOException {
    return DigestUtils.sha256Hex(files.get(file));
  }

  List<Request> downloads() {
    return requests.stream().filter(request -> request.method().equals("GET")).toList();
  }

  private void answer(HttpExchange exchange) throws IOException {
    var asked = exchange.getRequestHeaders();
    var headers = exchange.getResponseHeaders();
    Request request =
        new Request(
            exchange.getRequestMethod(),
            exchange.getRequestURI().toString(),
            asked.getFirst("Authorization"),
            asked.getFirst("Range"));
    requests.add(request);
    String path = exchange.getRequestURI().getPath();
    String file = path.substring(path.lastIndexOf('/') + 1);
    headers.set("Connection", "close");
    headers.set("X-Repo-Commit", commit);
    if (requiredProxyLogin != null
        && !requiredProxyLogin.equals(asked.getFirst("Proxy-Authorization"))) {
      headers.set("Proxy-Authenticate", "Basic realm=\"proxy\"");
      exchange.sendResponseHeaders(407, -1);
    } else if (requiredToken != null
        && !("Bearer " + requiredToken).equals(request.authorization())) {
      exchange.sendResponseHeaders(401, -1);
    } else if (!path.startsWith("/" + ID + "/resolve/") || !files.containsKey(file)) {
      exchange.sendResponseHeaders(404, -1);
    } else if (storage != null) {
      headers.set("X-Linked-Etag", etag(file));
      headers.set("X-Linked-Size", String.valueOf(files.get(file).length));
      headers.set("Location", storage.address() + path);
      exchange.sendResponseHeaders(302, -1);
    } else if (request.method().equals("HEAD")) {
      headers.set("ETag", etag(file));
      headers.set("Content-Length", String.valueOf(files.get(file).length));
      exchange.sendResponseHeaders(200, -1);
    } else {
      send(exchange, files.get(file), request.range(), faults.poll());
    }
  }

  /** The hub gives large files' SHA-256, and a 40-digit Git id for the rest. */
  private String etag(String file) throws IOException {
    return "\"" + sha256(file).substring(0, file.endsWith(".json") ? 40 : 64) + "\"";
  }

  private static void send(HttpExchange exchange, byte[] content, String range, Fault fault)
      throws IOException {
    if (fault == Fault.BUSY) {
      exchange.sendResponseHeaders(503, -1);
      return;
    }
    if (fault == Fault.LIMITED || fault == Fault.TOLD_TO_WAIT || fault == Fault.BANNED) {
      exchange
          .getResponseHeaders()
          .set(
              fault == Fault.LIMITED ? "RateLimit" : "Retry-After",
              fault == Fault.LIMITED
                  ? "\"resolvers\";r=0;t=1"
                  : fault == Fault.BANNED ? "86400" : "1");
      exchange.sendResponseHeaders(429, -1);
      return;
    }
    byte[] bytes =
        fault == Fault.WRONG_BYTES ? "?".repeat(content.length).getBytes(UTF_8) : content;
    int from =
        range == null || fault == Fault.IGNORE_RANGE
            ? 0
            : Integer.parseInt(range.replaceAll("\\D", ""));
    exchange.sendResponseHeaders(from > 0 ? 206 : 200, bytes.length - from);
    boolean partly = fault == Fault.CUT_SHORT || fault == Fault.STALL;
    exchange.getResponseBody().write(bytes, from, partly ? 1000 : bytes.length - from);
    exchange.getResponseBody().flush();
    if (fault == Fault.STALL) {
      try {
        Thread.sleep(Long.MAX_VALUE);
      } catch (InterruptedException closed) {
        Thread.currentThread().interrupt();
      }
    }
    if (partly) {
      throw new IOException("Dropping the connection");
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
