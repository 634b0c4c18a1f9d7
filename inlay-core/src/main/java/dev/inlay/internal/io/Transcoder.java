package dev.inlay.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/// Turns text in another encoding into UTF-8. Bytes that are invalid there become 0xFF, which is
/// never valid UTF-8, so the readers refuse them and can name the line.
final class Transcoder extends InputStream {
  private static final int CHARS = 16 << 10;

  private final InputStream in;
  private final CharsetDecoder decoder;
  private final ByteBuffer undecoded = ByteBuffer.allocate(CHARS).flip();
  private final CharBuffer chars = CharBuffer.allocate(CHARS);
  private ByteBuffer ready = ByteBuffer.allocate(0);
  private boolean invalidNext;
  private boolean inputEnded;
  private boolean ended;

  Transcoder(InputStream in, Charset encoding) {
    this.in = in;
    this.decoder = encoding.newDecoder();
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    while (!ready.hasRemaining()) {
      if (ended) {
        return -1;
      }
      ready = invalidNext ? invalidMark() : decodeMore();
    }
    int count = Math.min(length, ready.remaining());
    ready.get(into, offset, count);
    return count;
  }

  private ByteBuffer invalidMark() {
    invalidNext = false;
    return ByteBuffer.wrap(new byte[] {(byte) 0xff});
  }

  private ByteBuffer decodeMore() throws IOException {
    CoderResult result = decoder.decode(undecoded, chars.clear(), inputEnded);
    if (result.isError()) {
      undecoded.position(undecoded.position() + result.length());
      invalidNext = true;
    } else if (result.isUnderflow() && inputEnded) {
      ended = true;
    } else if (result.isUnderflow()) {
      undecoded.compact();
      int count = in.read(undecoded.array(), undecoded.position(), undecoded.remaining());
      inputEnded = count < 0;
      undecoded.position(undecoded.position() + Math.max(count, 0)).flip();
    }
    return ByteBuffer.wrap(chars.flip().toString().getBytes(UTF_8));
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
