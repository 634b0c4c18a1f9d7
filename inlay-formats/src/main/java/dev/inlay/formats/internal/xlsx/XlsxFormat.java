package dev.inlay.formats.internal.xlsx;

import dev.inlay.Format;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.stored.StoredFormat;
import dev.inlay.internal.stored.StoredTable;

/// Sheets of Excel workbooks.
///
/// These are read and written on a zip and an XML library. The spreadsheet libraries keep all
/// shared strings in memory, and the streaming one drops control characters and misstates a sheet's
/// size.
public final class XlsxFormat implements StoredFormat {
  public XlsxFormat() {}

  @Override
  public boolean handles(Format format) {
    return format == Format.XLSX;
  }

  @Override
  public StoredTable open(Request request) {
    return SheetReader.read(request);
  }

  @Override
  public Sink newSink(Target target) {
    return new XlsxSink(target);
  }

  @Override
  public Rewriting rewriting(Request request) {
    return Losses.of(request);
  }
}
