package dev.inlay.internal.typing;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/// What the scalars of one column have shown.
final class ScalarEvidence {
  final NumberExtent extent = new NumberExtent();
  private final long[] familyCounts = new long[Traits.FAMILY_COUNT];

  /// The first value with each trait.
  private final @Nullable Example[] examples = new Example[Traits.COUNT];

  private long traits;

  /// JSON numbers and bools without quotes.
  long bare;

  /// Whether a JSON string spells a number or a bool.
  boolean hasQuoted;

  boolean hasBareFraction;
  boolean fromJson;
  boolean fromCommaSeparated;

  long traits() {
    return traits;
  }

  boolean hasAny(long someTraits) {
    return (traits & someTraits) != 0;
  }

  void addTraits(long newTraits, Example first) {
    for (long bits = newTraits; bits != 0; bits &= bits - 1) {
      examples[Traits.index(bits)] = first;
    }
    traits |= newTraits;
  }

  void addCount(int family, long count) {
    familyCounts[family] += count;
  }

  /// Returns how many values are in some families.
  long count(long families) {
    long count = 0;
    for (long bits = families; bits != 0; bits &= bits - 1) {
      count += familyCounts[Traits.index(bits)];
    }
    return count;
  }

  /// Returns the first value with any of some traits, one of which the column must have.
  Example first(long someTraits) {
    Example first = null;
    for (long bits = someTraits & traits; bits != 0; bits &= bits - 1) {
      first = earlier(first, requireNonNull(examples[Traits.index(bits)]));
    }
    return requireNonNull(first);
  }

  private static Example earlier(@Nullable Example known, Example other) {
    return known == null || other.row() < known.row() ? other : known;
  }

  void merge(ScalarEvidence other, Placement placement) {
    for (long bits = other.traits; bits != 0; bits &= bits - 1) {
      int trait = Traits.index(bits);
      examples[trait] =
          earlier(examples[trait], requireNonNull(other.examples[trait]).shifted(placement));
    }
    for (int family = 0; family < familyCounts.length; family++) {
      familyCounts[family] += other.familyCounts[family];
    }
    traits |= other.traits;
    extent.merge(other.extent);
    bare += other.bare;
    hasQuoted |= other.hasQuoted;
    hasBareFraction |= other.hasBareFraction;
    fromJson |= other.fromJson;
    fromCommaSeparated |= other.fromCommaSeparated;
  }
}
