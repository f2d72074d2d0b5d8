package org.longcoref.model.hub;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.longcoref.BadInputException;

/** The environment variables of the hub, read as its Python client reads them. */
final class HubSettings {
  private static final Set<String> TRUE = Set.of("1", "ON", "YES", "TRUE");

  private final Map<String, String> environment;

  HubSettings(Map<String, String> environment) {
    this.environment = Map.copyOf(environment);
  }

  /** The hub's address, with no slash at the end. */
  URI endpoint() {
    String address = first("HF_ENDPOINT").orElse("https://huggingface.co").replaceAll("/+$", "");
    try {
      URI endpoint = new URI(address);
      if (endpoint.getHost() != null
          && endpoint.getUserInfo() == null
          && address.matches("https?://.*")) {
        return endpoint;
      }
    } catch (URISyntaxException e) {
      throw badEndpoint();
    }
    throw badEndpoint();
  }

  private static BadInputException badEndpoint() {
    return new BadInputException(
        "HF_ENDPOINT is not an address like https://hub.example.org. Correct it or unset it, and give any credentials in HF_TOKEN.");
  }

  Path hubCache() {
    return path("HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE").orElseGet(() -> home().resolve("hub"));
  }

  /** Whether the user chose where the hub's cache is. */
  boolean namesHubCache() {
    return first("HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE", "HF_HOME").isPresent();
  }

  /** Holds what is longcoref's alone, which the hub's tools would report as damage to theirs. */
  Path ownCache() {
    return path("LONGCOREF_CACHE").orElseGet(() -> userCache().resolve("longcoref"));
  }

  boolean offline() {
    return first("HF_HUB_OFFLINE")
        .filter(value -> TRUE.contains(value.toUpperCase(Locale.ROOT)))
        .isPresent();
  }

  /** How long a connection may be silent. */
  Duration timeout() {
    return Duration.ofSeconds(
        first("HF_HUB_DOWNLOAD_TIMEOUT")
            .filter(value -> value.matches("[1-9][0-9]{0,5}"))
            .map(Long::parseLong)
            .orElse(30L));
  }

  /** HF_TOKEN, or the token that the hub's login command saved. */
  Optional<String> token() {
    Optional<String> token = first("HF_TOKEN").or(this::savedToken);
    // The JDK would quote the whole header in its own complaint.
    if (token.isPresent() && !token.get().matches("\\p{Graph}+")) {
      throw new BadInputException(
          "The hub token has spaces or other odd characters in it. Set HF_TOKEN to the token alone.");
    }
    return token;
  }

  private Optional<String> savedToken() {
    try {
      Path file = path("HF_TOKEN_PATH").orElseGet(() -> home().resolve("token"));
      return Optional.of(Files.readString(file).strip()).filter(token -> !token.isEmpty());
    } catch (IOException notLoggedIn) {
      return Optional.empty();
    }
  }

  /** The first of these variables that is set and not blank. */
  Optional<String> first(String... names) {
    return Stream.of(names)
        .map(name -> environment.getOrDefault(name, "").strip())
        .filter(value -> !value.isEmpty())
        .findFirst();
  }

  private Path home() {
    return path("HF_HOME").orElseGet(() -> userCache().resolve("huggingface"));
  }

  private Path userCache() {
    return path("XDG_CACHE_HOME").orElseGet(() -> Path.of(userHome(), ".cache"));
  }

  private String userHome() {
    return first("HOME").orElseGet(() -> System.getProperty("user.home"));
  }

  private Optional<Path> path(String... names) {
    return first(names)
        .map(value -> value.startsWith("~/") ? userHome() + value.substring(1) : value)
        .map(value -> Path.of(value).toAbsolutePath());
  }
}
