package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.InlayException;
import dev.inlay.Note;
import dev.inlay.cli.show.Screen;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;

/// The standard streams, and which of them a person is looking at.
///
/// @param terminals lists `in`, `out` and `err` where they are terminals, and `color` if it is
///   wanted
/// @param width the columns of the terminal
record Terminal(InputStream in, OutputStream out, PrintStream err, String terminals, int width) {
  private static final int USUAL_WIDTH = 120;

  /// Java cannot ask about one stream alone, so the launcher says which are terminals.
  @SuppressWarnings("SystemConsoleNull") // Since JDK 25 it is null again without a terminal.
  static Terminal ofProcess() {
    String terminals = System.getProperty("inlay.terminals");
    if (terminals == null) {
      Console console = System.console();
      terminals = console != null && console.isTerminal() ? "in,out,err" : "";
    }
    int width = Integer.getInteger("inlay.width", 0);
    return new Terminal(
        new FileInputStream(FileDescriptor.in),
        new FileOutputStream(FileDescriptor.out),
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        terminals,
        width > 0 ? width : USUAL_WIDTH);
  }

  boolean inIsTerminal() {
    return terminals.contains("in");
  }

  boolean outIsTerminal() {
    return terminals.contains("out");
  }

  boolean errIsTerminal() {
    return terminals.contains("err");
  }

  boolean hasColor() {
    return terminals.contains("color");
  }

  Screen screen() {
    return new Screen(width, hasColor());
  }

  /// Returns standard output for rows, whose text must not command a terminal.
  OutputStream textOut() {
    return outIsTerminal() ? new ControlEscaper(out) : out;
  }

  String readAll() {
    try {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw Failures.io("read", "standard input", e);
    }
  }

  /// Whether the reader of the output has had enough, as `head` does.
  static boolean isClosedPipe(InlayException failure) {
    return failure.getCause() instanceof IOException cause
        && "Broken pipe".equals(cause.getMessage());
  }

  /// Prints a result on standard output.
  void print(String text) {
    try {
      out.write((text + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw Failures.io("write", "standard output", e);
    }
  }

  /// The same for JSON, which leaves some of the controls that a terminal obeys as they are.
  void printData(String json) {
    print(outIsTerminal() ? Words.printableLines(json) : json);
  }

  void say(String line) {
    err.println(line);
  }

  void notes(List<Note> notes) {
    for (Note note : notes) {
      say("note: " + note.message());
    }
  }

  void error(String message) {
    say("inlay: " + message);
  }
}
