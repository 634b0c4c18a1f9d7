package dev.inlay.internal.csv;

/// Removes the escapes from the text between a cell's quotes, in place.
record Unescaper(int quote, boolean backslashEscapes) {
  /// Returns the cell's new end.
  int unescape(byte[] text, int start, int end) {
    int to = start;
    int pending = start;
    for (int escape = nextEscape(text, start, end);
        escape < end;
        escape = nextEscape(text, escape + 2, end)) {
      System.arraycopy(text, pending, text, to, escape - pending);
      to += escape - pending;
      pending = escape + 1;
    }
    System.arraycopy(text, pending, text, to, end - pending);
    return to + end - pending;
  }

  private int nextEscape(byte[] text, int from, int end) {
    for (int i = from; i < end; i++) {
      boolean backslash = backslashEscapes && text[i] == '\\';
      if (text[i] == quote || (backslash && (text[i + 1] == quote || text[i + 1] == '\\'))) {
        return i;
      }
    }
    return end;
  }

  /// Whether a backslash keeps the quote at an index from closing its cell.
  boolean isEscaped(byte[] text, int quoteAt) {
    int before = quoteAt;
    while (backslashEscapes && text[before - 1] == '\\') {
      before--;
    }
    return (quoteAt - before) % 2 == 1;
  }
}
