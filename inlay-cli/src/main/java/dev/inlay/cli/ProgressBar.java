package dev.inlay.cli;

import dev.inlay.Progress;

/// One line on a terminal with the share done, the rate and the time left. Elsewhere it is silent.
final class ProgressBar implements Progress, AutoCloseable {
  private static final int WIDTH = 24;
  private static final long REDRAW_NANOS = 100_000_000;
  private static final String ERASE_LINE = "\r\u001b[K";

  private final Terminal terminal;
  private final long started = System.nanoTime();
  private long passStarted = started;
  private long drawn = started;
  private int currentPass = 1;
  private boolean visible;

  ProgressBar(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void update(int pass, long bytesRead, long totalBytes) {
    long now = System.nanoTime();
    if (pass != currentPass) {
      currentPass = pass;
      passStarted = drawn;
    }
    if (terminal.errIsTerminal() && now - drawn >= REDRAW_NANOS) {
      drawn = now;
      visible = true;
      terminal
          .err()
          .print(ERASE_LINE + line(pass, bytesRead, totalBytes, (now - passStarted) / 1e9));
    }
  }

  static String line(int pass, long bytesRead, long totalBytes, double seconds) {
    String rate = Units.bytes((long) (bytesRead / seconds)) + "/s";
    String again = pass > 1 ? "  pass " + pass : "";
    if (totalBytes <= 0 || bytesRead == 0) {
      return Units.bytes(bytesRead) + "  " + rate + again;
    }
    int filled = (int) (WIDTH * bytesRead / totalBytes);
    String left = Units.duration(seconds * (totalBytes - bytesRead) / bytesRead);
    return "["
        + "#".repeat(filled)
        + "-".repeat(WIDTH - filled)
        + "] "
        + 100 * bytesRead / totalBytes
        + "%  "
        + rate
        + "  "
        + left
        + " left"
        + again;
  }

  double seconds() {
    return (System.nanoTime() - started) / 1e9;
  }

  @Override
  public void close() {
    if (visible) {
      terminal.err().print(ERASE_LINE);
      visible = false;
    }
  }
}
