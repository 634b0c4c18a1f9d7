package dev.inlay.internal.common;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/// The version that the build wrote into the jar.
public final class Version {
  /// The number, and after a space the time of the build.
  public static final String BUILD = read();

  public static final String NUMBER = BUILD.substring(0, BUILD.indexOf(' '));

  private Version() {}

  private static String read() {
    try (InputStream in = requireNonNull(Version.class.getResourceAsStream("version.txt"))) {
      return new String(in.readAllBytes(), UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
