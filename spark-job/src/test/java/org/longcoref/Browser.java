package org.longcoref;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A headless Chromium that opens local pages, with real key presses and clicks.
 *
 * <p>It speaks the DevTools protocol itself: Selenium wants a driver and a Guava that Spark's class
 * path cannot have, and Playwright downloads its browsers.
 */
public final class Browser implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int PATIENCE_SECONDS = 120;
  private static final Map<String, Integer> KEY_CODES =
      Map.of(
          "Tab",
          9,
          "Enter",
          13,
          "Escape",
          27,
          "End",
          35,
          "Home",
          36,
          "ArrowLeft",
          37,
          "ArrowUp",
          38,
          "ArrowRight",
          39,
          "ArrowDown",
          40);

  private final Process process;
  private final BlockingQueue<String> inbox = new LinkedBlockingQueue<>();
  private final List<String> problems = new ArrayList<>();
  private final Receiver listener = new Receiver();
  private WebSocket socket;
  private String session;
  private int lastId;
  private boolean loaded;

  private Browser(Process process) {
    this.process = process;
  }

  /** Starts $LONGCOREF_BROWSER or Chromium from the PATH, or else skips the test. */
  public static Browser start(Path emptyFolder) throws IOException, InterruptedException {
    Optional<Path> program = program();
    Corpora.require(
        program.isPresent(), "Chromium is missing; install it or set LONGCOREF_BROWSER");
    Browser browser =
        new Browser(
            new ProcessBuilder(
                    program.orElseThrow().toString(),
                    "--headless",
                    // The sandbox cannot start as root or in most containers.
                    "--no-sandbox",
                    "--disable-gpu",
                    "--disable-dev-shm-usage",
                    "--no-first-run",
                    "--disable-extensions",
                    "--disable-background-networking",
                    "--disable-component-update",
                    "--disable-sync",
                    "--no-pings",
                    "--no-proxy-server",
                    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                    "--remote-debugging-port=0",
                    "--user-data-dir=" + emptyFolder,
                    "about:blank")
                .redirectErrorStream(true)
                .redirectOutput(emptyFolder.resolve("browser.log").toFile())
                .start());
    try {
      browser.connect(emptyFolder);
      return browser;
    } catch (Throwable failure) {
      browser.close();
      throw failure;
    }
  }

  /** Loads a page afresh, and forgets the problems of the last one. */
  public void open(Path page) {
    open(page.toUri().toString());
  }

  public void open(String url) {
    for (String step : List.of("about:blank", url)) {
      problems.clear();
      loaded = false;
      call("Page.navigate", Map.of("url", step));
      if (!loaded) {
        await(message -> loaded);
      }
    }
    settle();
  }

  public void reload() {
    loaded = false;
    call("Page.reload", Map.of());
    if (!loaded) {
      await(message -> loaded);
    }
    settle();
  }

  /** The value of a JavaScript expression, once it has one if it is a promise. */
  public JsonNode eval(String expression) {
    JsonNode reply =
        call(
            "Runtime.evaluate",
            Map.of("expression", expression, "returnByValue", true, "awaitPromise", true));
    if (reply.has("exceptionDetails")) {
      throw new AssertionError(expression + " threw " + reply.at("/result/description").asText());
    }
    return reply.at("/result/value");
  }

  /** The text of each element that a CSS selector matches. */
  public List<String> texts(String selector) {
    List<String> texts = new ArrayList<>();
    eval("[...document.querySelectorAll(" + quoted(selector) + ")].map(e => e.textContent)")
        .forEach(text -> texts.add(text.asText()));
    return texts;
  }

  /** Scrolls to the first element that a CSS selector matches, and clicks its first line. */
  public void click(String selector) {
    String element = "document.querySelector(" + quoted(selector) + ")";
    eval(element + ".scrollIntoView({block: 'center'})");
    settle();
    JsonNode box = eval(element + ".getClientRects()[0].toJSON()");
    double x = box.get("x").asDouble() + box.get("width").asDouble() / 2;
    double y = box.get("y").asDouble() + box.get("height").asDouble() / 2;
    for (String type : List.of("mousePressed", "mouseReleased")) {
      call(
          "Input.dispatchMouseEvent",
          Map.of("type", type, "x", x, "y", y, "button", "left", "clickCount", 1));
    }
    settle();
  }

  /** Presses keys in turn: single characters, or names such as Tab, Enter and ArrowDown. */
  public void press(String... keys) {
    for (String key : keys) {
      String text = key.equals("Enter") ? "\r" : key.length() == 1 ? key : "";
      int code = KEY_CODES.getOrDefault(key, 0);
      for (String type : List.of("keyDown", "keyUp")) {
        call(
            "Input.dispatchKeyEvent",
            Map.of("type", type, "key", key, "text", text, "windowsVirtualKeyCode", code));
      }
    }
    settle();
  }

  public void resize(int width, int height) {
    call(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
  }

  public void screenshot(Path png) throws IOException {
    String data = call("Page.captureScreenshot", Map.of()).get("data").asText();
    Files.write(png, Base64.getDecoder().decode(data));
  }

  /** The page's script errors, refused content and requests for anything but local files. */
  public List<String> problems() {
    settle();
    return List.copyOf(problems);
  }

  /** Any other command of the DevTools protocol. */
  public JsonNode call(String method, Map<String, ?> parameters) {
    int id = ++lastId;
    var command = JSON.createObjectNode().put("id", id).put("method", method);
    command.set("params", JSON.valueToTree(parameters));
    if (session != null) {
      command.put("sessionId", session);
    }
    socket.sendText(command.toString(), true).join();
    JsonNode reply = await(message -> message.path("id").asInt() == id);
    if (reply.has("error")) {
      throw new AssertionError(method + " failed: " + reply.get("error"));
    }
    return reply.get("result");
  }

  @Override
  public void close() {
    List<ProcessHandle> children = process.descendants().toList();
    // Asked nicely, it removes its temporary files.
    if (socket != null) {
      var unused = socket.sendText("{\"id\": 0, \"method\": \"Browser.close\"}", true);
    }
    process.onExit().completeOnTimeout(process, 10, TimeUnit.SECONDS).join().destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
  }

  private static Optional<Path> program() {
    String named = System.getenv("LONGCOREF_BROWSER");
    Stream<Path> candidates =
        named != null
            ? Stream.of(Path.of(named))
            : Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .flatMap(
                    folder ->
                        Stream.of("chromium", "chromium-browser", "google-chrome")
                            .map(name -> Path.of(folder, name)));
    return candidates.filter(Files::isExecutable).findFirst();
  }

  private void connect(Path profile) throws IOException, InterruptedException {
    Path portFile = profile.resolve("DevToolsActivePort");
    for (int tries = 0;
        !Files.exists(portFile) || Files.readAllLines(portFile).size() < 2;
        tries++) {
      if (process.waitFor(100, TimeUnit.MILLISECONDS) || tries > 10 * PATIENCE_SECONDS) {
        throw new AssertionError(
            "Chromium did not start: " + Files.readString(profile.resolve("browser.log")));
      }
    }
    URI address = URI.create("ws://127.0.0.1:" + String.join("", Files.readAllLines(portFile)));
    HttpClient client = HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
    socket = client.newWebSocketBuilder().buildAsync(address, listener).join();
    String page =
        call("Target.createTarget", Map.of("url", "about:blank")).get("targetId").asText();
    session =
        call("Target.attachToTarget", Map.of("targetId", page, "flatten", true))
            .get("sessionId")
            .asText();
    for (String domain : List.of("Page", "Runtime", "Log", "Network")) {
      call(domain + ".enable", Map.of());
    }
    resize(1200, 800);
  }

  private void settle() {
    eval("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))");
  }

  private JsonNode await(Predicate<JsonNode> wanted) {
    try {
      while (true) {
        String next = inbox.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
        if (next == null) {
          throw new AssertionError("Chromium stopped answering");
        }
        JsonNode message = JSON.readTree(next);
        notice(message.path("method").asText(), message.path("params"));
        if (wanted.test(message)) {
          return message;
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new AssertionError(e);
    }
  }

  private void notice(String event, JsonNode details) {
    String url = details.at("/request/url").asText();
    loaded |= event.equals("Page.loadEventFired");
    if (event.equals("Runtime.exceptionThrown")
        || details.at("/entry/level").asText().equals("error")
        || (event.equals("Network.requestWillBeSent") && !url.matches("(?s)(file|data):.*"))) {
      problems.add(event + " " + details);
    }
  }

  private static String quoted(String text) {
    return JSON.getNodeFactory().textNode(text).toString();
  }

  private final class Receiver implements WebSocket.Listener {
    private final StringBuilder message = new StringBuilder();

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
      message.append(part);
      if (last) {
        inbox.add(message.toString());
        message.setLength(0);
      }
      from.request(1);
      return null;
    }
  }
}
