package dev.inlay;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// The summary of a column, or of a field or the items inside one.
///
/// @param name dotted for a field, as `--type` takes it; `tags[]` for the items of a list, and
///   `m[key]` and `m[value]` for those of a map
/// @param depth 0 for a column of the table
/// @param count the values that are not null, NaN included
/// @param nulls for a field, counted where its struct is not null
/// @param nans how often it is NaN, which no other figure takes into account
/// @param distinct null for a list, map or struct
/// @param min null where there is no value or no order; text is ordered by its bytes
/// @param spread of numbers, bools, dates and times; of the lengths of text, lists and maps
/// @param commonest up to ten values, the commonest first
/// @param bytes what it takes in Parquet
/// @param narrowest the smallest type that holds every value unchanged
public record ColumnProfile(
    String name,
    DataType type,
    int depth,
    long count,
    long nulls,
    long nans,
    @Nullable Count distinct,
    @Nullable Value min,
    @Nullable Value max,
    @Nullable Spread spread,
    List<Frequent> commonest,
    Count bytes,
    DataType narrowest,
    List<Flag> flags) {

  /// A whole number that may be an estimate.
  public record Count(long value, boolean isEstimate) {}

  /// A value, or a figure on the scale of the values.
  ///
  /// @param text as CSV spells it; text beyond 256 bytes is cut, and ends in `…`
  /// @param number for a date or timestamp the seconds since 1970, for a time since midnight, and
  ///   for text NaN
  public record Value(String text, double number) {}

  /// A value and how often it comes.
  public record Frequent(Value value, Count count) {}

  /// How values lie between their extremes.
  ///
  /// @param isOfLengths whether these are the characters of text, or the items of lists
  /// @param mean null where infinities leave none
  /// @param quartiles the three of them, interpolated as pandas does
  /// @param histogram leaves out infinities and outliers
  /// @param isEstimate whether the quartiles and the histogram come from a sample
  public record Spread(
      boolean isOfLengths,
      Value min,
      Value max,
      @Nullable Value mean,
      List<Value> quartiles,
      List<Bin> histogram,
      boolean isEstimate) {}

  /// The values from one edge up to the next. The last bin includes its upper edge.
  public record Bin(Value from, Value to, long count) {}

  /// Something that needs a look.
  public record Flag(Kind kind, String message) {
    /// What was found.
    public enum Kind {
      /// Text that a few values, or an unclear spelling, keep from having a type.
      NEARLY_TYPED,
      OUTLIERS,
      /// NaN or infinity.
      NOT_FINITE,
      EMPTY,
      CONSTANT,
      LIKELY_KEY
    }
  }
}
