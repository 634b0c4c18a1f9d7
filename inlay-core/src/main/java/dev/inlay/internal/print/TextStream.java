package dev.inlay.internal.print;

import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.io.Codec;
import dev.inlay.internal.io.Output;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/// A text output that is compressed piece by piece, each on its own thread: every codec here takes
/// several streams in a row for one.
public final class TextStream {
  private final Output.InOrder output;
  private final Codec codec;

  public TextStream(Output output, Codec codec) {
    this.output = output.inOrder();
    this.codec = codec;
  }

  /// Returns text as it is to be stored, in `room` if that is not as it is. For any thread.
  ByteBuilder compressed(ByteBuilder text, ByteBuilder room) {
    if (codec == Codec.NONE) {
      return text;
    }
    room.setSize(0);
    try (OutputStream out = codec.encode(room)) {
      out.write(text.bytes(), 0, text.size());
    } catch (IOException e) {
      throw new UncheckedIOException("encoding into memory cannot fail", e);
    }
    return room;
  }

  void writeCompressed(ByteBuilder stored) {
    output.write(stored);
  }

  /// Writes some text, and empties its buffer.
  public void drain(ByteBuilder text) {
    writeCompressed(compressed(text, new ByteBuilder()));
    text.setSize(0);
  }

  /// Returns the size.
  public long publish() {
    return output.publish();
  }
}
