package dev.inlay.internal.json;

import dev.inlay.DataType;
import dev.inlay.internal.bytes.Dictionary;
import dev.inlay.internal.bytes.Swar;
import dev.inlay.internal.text.Capture;
import dev.inlay.internal.text.TextNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A text node as the shredder sees it during one range, with its guess of which key comes next.
final class Target {
  final TextNode node;
  final @Nullable Target parent;
  final Capture capture;

  /// False where the values are to be passed over.
  boolean wanted;

  /// For a field: its key as last spelled, from the opening quote to the colon and any one space
  /// after it, and padded.
  private byte[] token = {};

  int tokenLength;

  /// The token's first two words, and which of their bytes it has. Most keys are no longer.
  private long firstWord;

  private long firstMask;
  private long secondWord;
  private long secondMask;

  /// The field that came after this one last time.
  @Nullable Target next;

  /// The field that came first in this node's last object.
  @Nullable Target firstField;

  /// The parent's object in which this field last came, to notice a repeated key.
  int lastObject = -1;

  @Nullable Target item;
  @Nullable Target mapValue;

  /// The slots that this node's parent has handed out, where that is a list or a map.
  int slots;

  final List<Target> fields = new ArrayList<>();
  private @Nullable Dictionary keys;

  Target(TextNode node, @Nullable Target parent, Map<String, Capture> captures) {
    this.parent = parent;
    this.wanted = parent == null || parent.wanted;
    this.node = node;
    DataType forced = node.path().forced();
    // Objects where another type is forced are misfits, but must be got through all the same.
    if (forced != DataType.Scalar.JSON && !(forced instanceof DataType.MapOf)) {
      capture = captures.getOrDefault(node.path().id(), Capture.PARTS);
    } else {
      capture = forced == DataType.Scalar.JSON ? Capture.JSON : Capture.MAP;
    }
    node.setCapture(capture);
  }

  void setToken(byte[] text, int start, int end) {
    tokenLength = end - start;
    token = Arrays.copyOfRange(text, start, end + 2 * Long.BYTES);
    firstMask = tokenLength < 8 ? Swar.firstBytes(-1, tokenLength) : -1;
    secondMask = tokenLength < 16 ? Swar.firstBytes(-1, Math.max(0, tokenLength - 8)) : -1;
    firstWord = Swar.word(token, 0);
    secondWord = Swar.word(token, 8);
  }

  boolean hasTokenAt(byte[] text, int at) {
    long differences =
        ((Swar.word(text, at) ^ firstWord) & firstMask)
            | ((Swar.word(text, at + 8) ^ secondWord) & secondMask);
    return differences == 0
        && (tokenLength <= 16 || Swar.equal(token, 16, text, at + 16, tokenLength - 16));
  }

  void add(int slot, byte[] text, int start, int end) {
    if (wanted) {
      node.addScalar(slot, text, start, end);
    }
  }

  boolean mayBecomeMap() {
    return !(node.path().forced() instanceof DataType.Struct);
  }

  /// Numbers the keys of [#fields].
  Dictionary keys() {
    if (keys == null) {
      keys = new Dictionary();
    }
    return keys;
  }
}
