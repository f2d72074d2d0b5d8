package org.longcoref.annotate;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintWriter;
import org.longcoref.message.Progress;
import org.longcoref.run.Manifest;

/**
 * Whom a run tells what happens: a person, or with --json also a scheduler. Messages are always for
 * the person.
 */
public record Audience(PrintWriter out, PrintWriter messages, boolean json) {
  private static final long NANOS_BETWEEN_LINES = 5_000_000_000L;

  /** Shows how many words are done. */
  interface Meter extends AutoCloseable {
    void show(long words);

    @Override
    default void close() {}
  }

  Meter meter(long resumed, long total) {
    if (json) {
      return new JsonMeter(total);
    }
    Progress progress = new Progress(messages, "words", resumed, total);
    return new Meter() {
      @Override
      public void show(long words) {
        progress.show(words);
      }

      @Override
      public void close() {
        progress.close();
      }
    };
  }

  static ObjectNode event(String name) {
    return Manifest.JSON.createObjectNode().put("event", name);
  }

  void send(ObjectNode event) {
    out.println(event);
    out.flush();
  }

  private final class JsonMeter implements Meter {
    private final long total;
    private long due = System.nanoTime();
    private long done;

    JsonMeter(long total) {
      this.total = total;
    }

    @Override
    public void show(long words) {
      // Work that is tried again falls back.
      done = Math.max(done, Math.min(words, total));
      if (System.nanoTime() - due >= 0) {
        sendLine();
      }
    }

    @Override
    public void close() {
      sendLine();
    }

    private void sendLine() {
      due = System.nanoTime() + NANOS_BETWEEN_LINES;
      send(event("progress").put("words_done", done).put("words_total", total));
    }
  }
}
