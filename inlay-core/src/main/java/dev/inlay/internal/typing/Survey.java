package dev.inlay.internal.typing;

import static java.util.Objects.requireNonNull;

import dev.inlay.DataType;
import dev.inlay.internal.batch.Presence;
import dev.inlay.internal.common.TypeNames;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.text.Capture;
import dev.inlay.internal.text.ColumnPath;
import dev.inlay.internal.text.Spellings;
import dev.inlay.internal.text.Syntax;
import dev.inlay.internal.text.TextNode;
import dev.inlay.internal.text.TextTable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Gathers the evidence of a range, and finds the values that do not fit a forced type. One per
/// worker. What it finds out about each spelling is kept for [Vectors].
public final class Survey {
  private final ValueRules rules;
  private final Classifier classifier;
  private final ValueReader reader = new ValueReader();
  private final List<Misfit> misfits = new ArrayList<>();
  private Map<TextNode, Scanned> scanned = new HashMap<>();
  private Map<TextNode, Scanned> scannedBefore = new HashMap<>();

  public Survey(ValueRules rules) {
    this.rules = rules;
    this.classifier = new Classifier(rules);
  }

  public Evidence take(TextTable table) {
    misfits.clear();
    scannedBefore = scanned;
    scanned = new HashMap<>();
    Evidence evidence = Evidence.none(rules);
    gatherFields(Place.root(table), evidence);
    evidence.objects = table.rows();
    scannedBefore.clear();
    return evidence;
  }

  /// The misfits of the last range, in no order.
  public List<Misfit> misfits() {
    return misfits;
  }

  ValueRules rules() {
    return rules;
  }

  ValueReader reader() {
    return reader;
  }

  @Nullable Scanned scanned(TextNode node) {
    return scanned.get(node);
  }

  private void gatherFields(Place place, Evidence evidence) {
    for (Map.Entry<String, TextNode> field : place.node().fields().entrySet()) {
      if (field.getValue().firstSeen() != TextNode.UNSEEN) {
        gather(place.field(field.getValue()), evidence.field(field.getKey()));
      }
    }
  }

  private void gather(Place place, Evidence evidence) {
    TextNode node = place.node();
    evidence.firstSeen = node.firstSeen();
    evidence.mayBePadding = node.mayBePadding();
    if (node.capture() == Capture.JSON) {
      evidence.jsonValues = node.scalars().size();
      return;
    }
    if (node.scalars().size() > 0) {
      gatherScalars(place, evidence.scalars);
    }
    evidence.objects = node.objectSlots().size();
    evidence.lists = node.listCount();
    if (node.capture() == Capture.MAP) {
      gather(place.child(node.mapEntries()), evidence.becomeMap());
    } else {
      gatherFields(place, evidence);
    }
    if (evidence.lists > 0) {
      gather(place.child(node.listItems()), evidence.item());
      if (!node.path().acceptsLists()) {
        addMisfits(place, node.listItems().slots(), "an array");
      }
    }
    if (!node.path().acceptsObjects()) {
      addMisfits(place, node.objectSlots(), "an object");
    }
  }

  private void gatherScalars(Place place, ScalarEvidence evidence) {
    TextNode node = place.node();
    Scanned column = scannedBefore.get(node);
    if (column == null) {
      column = new Scanned();
    }
    scanned.put(node, column);
    column.scan(place, classifier, evidence);
    evidence.bare = node.bareScalars();
    evidence.hasBareFraction = node.hasBareFraction();
    evidence.fromJson = place.table().syntax() == Syntax.JSON;
    evidence.hasQuoted =
        evidence.fromJson && evidence.count(Traits.NUMBER | Traits.BOOL) > evidence.bare;
    evidence.fromCommaSeparated = place.table().syntax() == Syntax.COMMA_SEPARATED;
    DateFormat format = rules.dateFormat(node.path());
    if (format != null && format.hasPattern()) {
      column.matchPattern(place, format, evidence);
    }
    if (node.path().forced() != null && node.path().forced() != DataType.Scalar.STRING) {
      findMisfits(place, column, possibleReadings(node.path(), evidence));
    }
  }

  /// Only the whole column settles the decimal mark and the order of dates. So that a row's fate
  /// depends on that row alone, a value fits if it does under any reading that is still open.
  private List<Reading> possibleReadings(ColumnPath path, ScalarEvidence evidence) {
    DataType type = path.forcedScalar();
    if (type == null) {
      return List.of();
    }
    DateFormat format = rules.dateFormat(path);
    boolean comma =
        rules.decimalMarkIs(',')
            || (NumberVerdicts.mayHaveDecimalCommas(evidence) && !rules.decimalMarkIs('.'));
    boolean monthFirst = format != null && format.monthFirst();
    boolean byPattern = format != null && format.hasPattern();
    return List.of(
        new Reading(type, false, monthFirst, byPattern),
        new Reading(type, comma, monthFirst || format == null, byPattern));
  }

  private void findMisfits(Place place, Scanned column, List<Reading> readings) {
    Spellings spellings = place.node().scalars();
    ColumnPath path = place.node().path();
    BitSet unfit = new BitSet();
    for (int entry = 0; entry < spellings.entries().size(); entry++) {
      if (!column.isNull(entry) && !fits(place, column, entry, readings)) {
        unfit.set(entry);
      }
    }
    for (int ordinal = 0; !unfit.isEmpty() && ordinal < spellings.size(); ordinal++) {
      int entry = spellings.entryOf(ordinal);
      if (unfit.get(entry)) {
        String found = Words.quote(Scanned.preview(spellings.entries(), entry));
        misfits.add(
            Misfit.of(
                place.rowOfScalar(ordinal),
                path,
                found,
                TypeNames.outline(requireNonNull(path.forced()))));
      }
    }
  }

  private boolean fits(Place place, Scanned column, int entry, List<Reading> readings) {
    for (Reading reading : readings) {
      if (column.kinds[entry] == Vectors.readyKind(reading)
          || reader.read(
              place.node().scalars().entries(),
              entry,
              reading,
              rules.dateFormat(place.node().path()))) {
        return true;
      }
      // `1.234` is no integer for --type, though it may be for a schema that such a file gave.
      if (column.kinds[entry] == Kinds.DOUBLE
          && !rules.decimalMarkIs(',')
          && !place.node().path().exact()) {
        return false;
      }
    }
    return false;
  }

  private void addMisfits(Place place, Presence slots, String found) {
    ColumnPath path = place.node().path();
    for (int ordinal = 0; ordinal < slots.size(); ordinal++) {
      misfits.add(
          Misfit.of(
              place.rowOfSlot(slots.slotOf(ordinal)),
              path,
              found,
              TypeNames.outline(requireNonNull(path.forced()))));
    }
  }
}
