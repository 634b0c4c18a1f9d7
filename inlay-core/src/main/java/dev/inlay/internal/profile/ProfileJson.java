package dev.inlay.internal.profile;

import dev.inlay.ColumnProfile;
import dev.inlay.ColumnProfile.Bin;
import dev.inlay.ColumnProfile.Flag;
import dev.inlay.ColumnProfile.Frequent;
import dev.inlay.ColumnProfile.Spread;
import dev.inlay.ColumnProfile.Value;
import dev.inlay.DataType.Scalar;
import dev.inlay.Note;
import dev.inlay.Profile;
import dev.inlay.internal.batch.Types;
import dev.inlay.internal.common.Json;
import dev.inlay.internal.common.TypeNames;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/// Spells a profile as JSON.
public final class ProfileJson {
  private final JsonGenerator json;

  private ProfileJson(JsonGenerator json) {
    this.json = json;
  }

  public static String of(Profile profile) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = Json.indented(text)) {
      json.writeStartObject();
      json.writeNumberProperty("rows", profile.rows());
      Json.writeObjects(json, "columns", profile.columns(), new ProfileJson(json)::writeColumn);
      Json.writeTexts(json, "notes", profile.notes().stream().map(Note::message).toList());
      json.writeEndObject();
    }
    return text.toString();
  }

  private void writeColumn(ColumnProfile column) {
    boolean isBare = Types.isNumber(column.type()) || column.type() == Scalar.BOOL;
    json.writeStringProperty("name", column.name());
    json.writeStringProperty("type", TypeNames.outline(column.type()));
    json.writeStringProperty("narrowest_type", TypeNames.outline(column.narrowest()));
    json.writeNumberProperty("count", column.count());
    json.writeNumberProperty("nulls", column.nulls());
    json.writeNumberProperty("nans", column.nans());
    json.writeName("distinct")
        .writeNumber(column.distinct() == null ? "null" : Long.toString(column.distinct().value()));
    json.writeNumberProperty("bytes", column.bytes().value());
    Spread spread = column.spread();
    boolean isOfLengths = spread != null && spread.isOfLengths();
    writeSpread(column.min(), column.max(), isOfLengths ? null : spread, isBare);
    if (spread != null && isOfLengths) {
      json.writeObjectPropertyStart("length");
      writeSpread(spread.min(), spread.max(), spread, true);
      json.writeEndObject();
    }
    Json.writeObjects(
        json,
        "commonest",
        column.commonest(),
        (Frequent frequent) -> {
          write("value", frequent.value(), isBare);
          json.writeNumberProperty("count", frequent.count().value());
        });
    Json.writeTexts(json, "estimated", estimatesOf(column));
    Json.writeObjects(
        json,
        "flags",
        column.flags(),
        (Flag flag) -> {
          json.writeStringProperty("kind", flag.kind().name().toLowerCase(Locale.ROOT));
          json.writeStringProperty("message", flag.message());
        });
  }

  private void writeSpread(
      @Nullable Value min, @Nullable Value max, @Nullable Spread spread, boolean isBare) {
    write("min", min, isBare);
    write("max", max, isBare);
    write("mean", spread == null ? null : spread.mean(), isBare);
    json.writeArrayPropertyStart("quartiles");
    for (Value quartile : spread == null ? List.<Value>of() : spread.quartiles()) {
      write(quartile, isBare);
    }
    json.writeEndArray();
    Json.writeObjects(
        json,
        "histogram",
        spread == null ? List.<Bin>of() : spread.histogram(),
        bin -> {
          write("from", bin.from(), isBare);
          write("to", bin.to(), isBare);
          json.writeNumberProperty("count", bin.count());
        });
  }

  private static List<String> estimatesOf(ColumnProfile column) {
    List<String> keys = new ArrayList<>();
    if (column.distinct() != null && column.distinct().isEstimate()) {
      keys.addAll(List.of("distinct", "commonest"));
    }
    if (column.spread() != null && column.spread().isEstimate()) {
      String within = column.spread().isOfLengths() ? "length." : "";
      keys.addAll(List.of(within + "quartiles", within + "histogram"));
    }
    if (column.bytes().isEstimate()) {
      keys.add("bytes");
    }
    return keys;
  }

  private void write(String key, @Nullable Value value, boolean isBare) {
    json.writeName(key);
    write(value, isBare);
  }

  /// A number keeps all its digits. JSON has no infinity, so that is a string.
  private void write(@Nullable Value value, boolean isBare) {
    if (value == null) {
      json.writeNull();
    } else if (isBare && Double.isFinite(value.number())) {
      json.writeRawValue(value.text());
    } else {
      json.writeString(value.text());
    }
  }
}
