package dev.inlay.internal.source;

import dev.inlay.internal.text.Capture;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// What reading one range found, besides its rows. Lines count from the start of the range.
public final class Scan {
  /// A record that was set aside, as it stands in the input.
  public record BadRow(Fault fault, byte[] text) {}

  /// Where the next range starts; `lineStart` is -1 if this range has no line end.
  public Cursor end = Cursor.START;

  /// Whether the table ends here.
  public boolean last;

  /// The fault at which the reader stopped.
  public @Nullable Fault stoppedAt;

  /// Whether the reader stopped because the whole input should be read in another way.
  public boolean wantsAlternative;

  /// Whether part of a bad record got into the table, which must be read again without it.
  public boolean spoiled;

  /// A last row that is at fault unless the rest of the input excuses it.
  public @Nullable Fault cutOff;

  /// Whether the last row is labelled as a total.
  public boolean endsWithTotal;

  public final List<BadRow> badRows = new ArrayList<>();
  public final Tally shortRows = new Tally();
  public final Tally emptyRows = new Tally();

  /// Keys beside the array that `--records` names.
  public final Set<String> otherKeys = new LinkedHashSet<>();

  /// The captures that the reader used: those of the range, and any that it found by itself.
  public final Map<String, Capture> captures = new HashMap<>();
}
