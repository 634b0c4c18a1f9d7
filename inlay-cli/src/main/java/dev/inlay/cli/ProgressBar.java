package dev.inlay.cli;

import dev.inlay.Progress;
import dev.inlay.internal.common.Units;

/// One line on a terminal with the share done, the rate and the time left. Elsewhere it is silent.
final class ProgressBar implements Progress, AutoCloseable {
  private static final int WIDTH = 24;
  private static final long REDRAW_NANOS = 100_000_000;
  private static final String ERASE_LINE = "\r\u001b[K";

  /// Stands for the query, among the passes over its text.
  private static final int QUERY_PASS = 0;

  private final Terminal terminal;
  private final boolean isShown;
  private long started;
  private long passStarted;
  private long drawn;
  private int currentPass;
  private boolean running;
  private boolean visible;

  /// @param rowsStreamOut whether rows go to standard output meanwhile, where the bar must not be
  ProgressBar(Terminal terminal, boolean rowsStreamOut) {
    this.terminal = terminal;
    this.isShown = terminal.errIsTerminal() && !(rowsStreamOut && terminal.outIsTerminal());
    start();
  }

  synchronized void start() {
    started = System.nanoTime();
    passStarted = started;
    drawn = started;
    currentPass = 1;
    running = true;
  }

  @Override
  public synchronized void update(int pass, long bytesRead, long totalBytes) {
    if (isDue(pass)) {
      draw(line(pass, bytesRead, totalBytes, (drawn - passStarted) / 1e9));
    }
  }

  synchronized void updateQuery(double share) {
    if (isDue(QUERY_PASS)) {
      draw(bar(share) + "  " + Units.duration(seconds()));
    }
  }

  private boolean isDue(int pass) {
    long now = System.nanoTime();
    if (pass != currentPass) {
      currentPass = pass;
      passStarted = drawn;
    }
    boolean due = isShown && running && now - drawn >= REDRAW_NANOS;
    drawn = due ? now : drawn;
    return due;
  }

  private void draw(String line) {
    visible = true;
    terminal.err().print(ERASE_LINE + line);
  }

  static String line(int pass, long bytesRead, long totalBytes, double seconds) {
    String rate = Units.bytes((long) (bytesRead / seconds)) + "/s";
    String again = pass > 1 ? "  pass " + pass : "";
    if (totalBytes <= 0 || bytesRead == 0) {
      return Units.bytes(bytesRead) + "  " + rate + again;
    }
    String left = Units.duration(seconds * (totalBytes - bytesRead) / bytesRead);
    return bar((double) bytesRead / totalBytes) + "  " + rate + "  " + left + " left" + again;
  }

  private static String bar(double share) {
    int filled = (int) (WIDTH * share);
    return "[" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "] " + (int) (100 * share) + "%";
  }

  synchronized double seconds() {
    return (System.nanoTime() - started) / 1e9;
  }

  /// Erases the bar, and draws none until it is started again.
  @Override
  public synchronized void close() {
    running = false;
    if (visible) {
      terminal.err().print(ERASE_LINE);
      visible = false;
    }
  }
}
