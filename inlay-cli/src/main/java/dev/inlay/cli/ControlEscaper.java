package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.common.Words;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/// Shows the controls in UTF-8 text that a terminal would obey, but for line ends and tabs. Each
/// write must be of whole characters.
final class ControlEscaper extends FilterOutputStream {
  ControlEscaper(OutputStream terminal) {
    super(terminal);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    out.write(Words.printableLines(new String(bytes, offset, length, UTF_8)).getBytes(UTF_8));
  }
}
