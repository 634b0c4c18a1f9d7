package dev.inlay.internal.typing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.bytes.ByteStrings;
import dev.inlay.internal.bytes.Capacity;
import dev.inlay.internal.text.Spellings;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/// The spellings of one column of a range, with what classifying each of them found.
final class Scanned {
  private static final int LONGEST_EXAMPLE_BYTES = 400;

  byte[] kinds = {};
  long[] values = {};

  /// The traits of all the spellings together.
  long traits;

  private byte[] families = {};

  /// Classifies every distinct spelling, and adds what they show to the evidence.
  void scan(Place place, Classifier classifier, ScalarEvidence evidence) {
    ByteStrings entries = place.node().scalars().entries();
    int size = entries.size();
    if (size > kinds.length || Capacity.isWasteful(kinds.length, size)) {
      kinds = new byte[size + size / 8];
      families = new byte[kinds.length];
      values = new long[kinds.length];
    }
    traits = 0;
    classifier.startColumn(evidence.extent);
    for (int entry = 0; entry < size; ) {
      long before = traits;
      entry = classifyUntilNewTrait(entries, entry, Math.min(size, entry + 1024), classifier);
      if (traits != before) {
        evidence.addTraits(traits & ~before, example(place, entry - 1));
      }
    }
    countFamilies(place.node().scalars(), evidence);
  }

  /// Returns the entry after the last one classified.
  private int classifyUntilNewTrait(ByteStrings entries, int from, int to, Classifier classifier) {
    byte[] text = entries.bytes();
    int[] offsets = entries.offsets();
    long known = traits;
    for (int entry = from; entry < to; entry++) {
      long found = classifier.classify(text, offsets[entry], offsets[entry + 1]);
      kinds[entry] = classifier.kind;
      values[entry] = classifier.value;
      families[entry] = (byte) Traits.index(found);
      if ((found & ~known) != 0) {
        traits |= found;
        return entry + 1;
      }
    }
    return to;
  }

  private void countFamilies(Spellings spellings, ScalarEvidence evidence) {
    long present = traits & (Traits.VALUES | Traits.NULLS);
    int rest = spellings.size();
    for (long bits = present & (present - 1); bits != 0; bits &= bits - 1) {
      int count = countFamily(spellings, Traits.index(bits));
      evidence.addCount(Traits.index(bits), count);
      rest -= count;
    }
    evidence.addCount(Traits.index(present), rest);
  }

  private int countFamily(Spellings spellings, int family) {
    char[] ids = spellings.ids();
    int count = 0;
    for (int i = 0, size = spellings.size(); i < size; i++) {
      count += ((families[ids == null ? i : ids[i]] ^ family) - 1) >>> 31;
    }
    return count;
  }

  /// Adds whether every value matches a date pattern.
  void matchPattern(Place place, DateFormat format, ScalarEvidence evidence) {
    ByteStrings entries = place.node().scalars().entries();
    byte[] text = entries.bytes();
    for (int entry = 0; entry < entries.size() && !evidence.hasAny(Traits.OFF_PATTERN); entry++) {
      int start = Ascii.skipBlanks(text, entries.offsets()[entry], entries.offsets()[entry + 1]);
      int end = Ascii.dropBlanks(text, start, entries.offsets()[entry + 1]);
      long found =
          isNull(entry) ? 0 : patternTraits(format.parse(text, start, end)) & ~evidence.traits();
      if (found != 0) {
        evidence.addTraits(found, example(place, entry));
      }
    }
  }

  private static long patternTraits(@Nullable LocalDateTime moment) {
    if (moment == null) {
      return Traits.OFF_PATTERN;
    }
    return (moment.toLocalTime().toNanoOfDay() % 1000 == 0 ? 0 : Traits.PATTERN_NANOSECONDS)
        | (MomentText.isFar(moment.getYear()) ? Traits.PATTERN_FAR_YEAR : 0);
  }

  boolean isNull(int entry) {
    return kinds[entry] == Kinds.NULL_TOKEN || kinds[entry] == Kinds.NULL_WORD;
  }

  static Example example(Place place, int entry) {
    Spellings spellings = place.node().scalars();
    int row = place.rowOfScalar(spellings.firstOrdinalOf(entry));
    return new Example(preview(spellings.entries(), entry), "", place.table().lineOf(row), row);
  }

  static String preview(ByteStrings entries, int entry) {
    int start = entries.offsets()[entry];
    int length = Math.min(entries.offsets()[entry + 1] - start, LONGEST_EXAMPLE_BYTES);
    return new String(entries.bytes(), start, length, UTF_8);
  }
}
