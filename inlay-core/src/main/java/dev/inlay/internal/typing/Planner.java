package dev.inlay.internal.typing;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.InlayException;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.typing.Plan.Form;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Turns the evidence of a table into its plan and the notes about it.
public final class Planner {
  private static final Comparator<Map.Entry<String, Evidence>> BY_APPEARANCE =
      (left, right) -> Long.compare(left.getValue().firstSeen, right.getValue().firstSeen);

  private final Evidence table;
  private final ValueRules rules;
  private final Verdicts verdicts;
  private final Notes notes;
  private final Set<String> dottedNames = new LinkedHashSet<>();

  /// The first forced type that the values leave unclear. More evidence may yet settle it.
  private @Nullable InlayException unsettled;

  private Planner(Evidence table, ValueRules rules, Notes notes) {
    this(table, rules, notes, Verdicts.showDecimalCommas(table));
  }

  private Planner(Evidence table, ValueRules rules, Notes notes, boolean decimalCommas) {
    this.table = table;
    this.rules = rules;
    this.notes = notes;
    this.verdicts = new Verdicts(table, rules, decimalCommas);
  }

  /// Plans by the part of the input that has been read.
  public static Plan provisional(Evidence table, ValueRules rules) {
    return new Planner(table, rules, new Notes()).planTable();
  }

  /// Whether decimal commas in a column that was not parsed would change how another is read.
  public static boolean hingesOnDecimalCommas(Evidence table, ValueRules rules) {
    Plan withCommas = new Planner(table, rules, new Notes(), true).planTable();
    return !withCommas.leaves().equals(provisional(table, rules).leaves());
  }

  /// Plans by the whole input, and refuses options that do not fit it.
  ///
  /// @param unknown takes the columns that options name and the table lacks; null to refuse them
  public static Plan settle(
      Evidence table, ValueRules rules, Notes notes, @Nullable List<String> unknown) {
    Planner planner = new Planner(table, rules, notes);
    Plan plan = planner.planTable();
    planner.requireColumns("--type", rules.options().types().keySet(), unknown);
    planner.requireColumns("--date-format", rules.options().dateFormats().keySet(), unknown);
    if (planner.unsettled != null) {
      throw planner.unsettled;
    }
    return plan;
  }

  private void requireColumns(String option, Set<String> names, @Nullable List<String> unknown) {
    for (String name : names) {
      if (!dottedNames.contains(name) && !name.equals(ReadSettings.EVERY_COLUMN)) {
        if (unknown == null) {
          throw Failures.noSuchColumn(option, name, dottedNames);
        }
        unknown.add(name);
      }
    }
  }

  private Plan planTable() {
    return struct("", "", table, 0);
  }

  /// @param slots how many places there are for a value, so that the rest are nulls
  private Plan plan(String key, String name, Evidence node, long slots) {
    dottedNames.add(node.path.dotted());
    DataType forced = node.path.forced();
    if (forced == DataType.Scalar.JSON || node.jsonValues > 0 || mixesKinds(node)) {
      return json(key, name, node, slots);
    }
    boolean isList = node.lists > 0 || forced instanceof DataType.ListOf;
    if (!isList && node.objects == 0 && (forced == null || node.path.forcedScalar() != null)) {
      return scalars(key, name, node, slots);
    }
    noteNullWords(node);
    long nulls = slots - node.objects - node.lists;
    if (isList) {
      Plan item = plan("", "", node.item != null ? node.item : new Evidence(node.path.item()), 0);
      Column column =
          new Column(
              name, new DataType.ListOf(item.column().type()), nulls, item.column().reason());
      return new Plan(key, column, node.path, Form.LIST, Reading.TEXT, List.of(item));
    }
    if (node.mapValue != null || forced instanceof DataType.MapOf) {
      Plan value =
          plan(
              "",
              "",
              node.mapValue != null ? node.mapValue : new Evidence(node.path.mapValue()),
              0);
      Column column =
          new Column(
              name, new DataType.MapOf(value.column().type()), nulls, value.column().reason());
      return new Plan(key, column, node.path, Form.MAP, Reading.TEXT, List.of(value));
    }
    if (node.fields.isEmpty() && node.path.listedFields().isEmpty()) {
      Column column = new Column(name, DataType.Scalar.JSON, nulls, "only empty objects");
      return new Plan(key, column, node.path, Form.EMPTY_OBJECTS, Reading.JSON, List.of());
    }
    return struct(key, name, node, nulls);
  }

  private boolean mixesKinds(Evidence node) {
    boolean nullWordsCount = rules.options().text() && node.path.forced() == null;
    boolean hasScalars =
        node.scalars.hasAny(nullWordsCount ? Traits.VALUES | Traits.NULL_WORD : Traits.VALUES);
    return (hasScalars ? 1 : 0) + Long.signum(node.objects) + Long.signum(node.lists) > 1;
  }

  private Plan json(String key, String name, Evidence node, long slots) {
    DataType forced = node.path.forced();
    if (forced == null) {
      notes.addColumn(NoteKind.MIXED_KINDS, node.path.dotted(), "");
    } else if (forced != DataType.Scalar.JSON) {
      refuse(
          node,
          "it holds both lists and single values",
          "Use --type COLUMN=json to keep them as JSON text");
    }
    String reason = forced == null ? "objects, lists or single values are mixed" : "forced";
    Column column = new Column(name, DataType.Scalar.JSON, slots - node.presentCount(), reason);
    return new Plan(key, column, node.path, Form.JSON_TEXT, Reading.JSON, List.of());
  }

  private Plan scalars(String key, String name, Evidence node, long slots) {
    Verdict verdict = verdicts.decide(node.scalars, node.path);
    Reading reading = verdict.reading();
    DataType forced = node.path.forcedScalar();
    if (forced != null && forced != DataType.Scalar.STRING && reading.isText()) {
      refuse(
          node,
          verdict.why(),
          verdict.note() == NoteKind.UNCLEAR_DATES
              ? "Say how to read it with --date-format"
              : "Name the decimal mark with --decimal");
    } else if (verdict.note() != null) {
      notes.addColumn(verdict.note(), node.path.dotted(), verdict.why());
    }
    if (!reading.isText()) {
      noteNullWords(node);
      if (forced == null && node.scalars.hasQuoted) {
        notes.addColumn(NoteKind.QUOTED, node.path.dotted(), "");
      }
    }
    long values =
        node.scalars.count(reading.isText() ? Traits.VALUES | Traits.NULL_WORD : Traits.VALUES);
    Column column =
        new Column(name, reading.type(), slots - values, reading.isText() ? verdict.why() : null);
    return new Plan(key, column, node.path, Form.SCALARS, reading, List.of());
  }

  private void refuse(Evidence node, String why, String advice) {
    if (unsettled == null) {
      String where = "column " + Words.quote(node.path.dotted());
      unsettled =
          Failures.badData(
              where, "cannot be read as " + node.path.forced() + ", as " + why, advice);
    }
  }

  private void noteNullWords(Evidence node) {
    long count = node.scalars.count(Traits.NULL_WORD);
    if (count > 0) {
      notes.addColumn(NoteKind.NULL_WORDS, node.path.dotted(), Words.number(count));
    }
  }

  private Plan struct(String key, String name, Evidence node, long nulls) {
    List<String> keys = keysInOrder(node);
    List<String> names = ColumnNames.unique(keys);
    Map<String, Plan> fields = new LinkedHashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      Evidence field = node.field(keys.get(i));
      if (!names.get(i).equals(keys.get(i))) {
        notes.addColumn(
            NoteKind.RENAMED, field.path.dotted(), "now " + Words.printable(names.get(i)));
      }
      fields.put(names.get(i), plan(keys.get(i), names.get(i), field, node.objects));
    }
    List<Plan> children =
        node.path.listedFields().isEmpty()
            ? List.copyOf(fields.values())
            : inListedOrder(node, fields);
    Column column = new Column(name, Plan.structOf(children), nulls, null);

    return new Plan(key, column, node.path, Form.STRUCT, Reading.TEXT, children);
  }

  /// Leaves out the empty columns that only trailing separators made.
  private static List<String> keysInOrder(Evidence node) {
    List<Map.Entry<String, Evidence>> fields = new ArrayList<>(node.fields.entrySet());
    fields.sort(BY_APPEARANCE);
    int fewest = node.path.listedFields().isEmpty() ? 1 : 0;
    for (int i = fields.size() - 1; i >= 0 && fields.size() > fewest; i--) {
      Evidence field = fields.get(i).getValue();
      if (field.mayBePadding && (field.presentCount() > 0 || field.path.forced() != null)) {
        break;
      }
      if (field.mayBePadding) {
        fields.remove(i);
      }
    }

    List<String> keys = new ArrayList<>();
    for (Map.Entry<String, Evidence> field : fields) {
      keys.add(field.getKey());
    }
    return keys;
  }

  /// Puts the fields of a schema first, in its order, whether or not the input has them.
  private List<Plan> inListedOrder(Evidence node, Map<String, Plan> found) {
    List<Plan> ordered = new ArrayList<>();
    for (Column listed : node.path.listedFields()) {
      Plan field = found.remove(listed.name());
      if (field == null) {
        Evidence missing = new Evidence(node.path.field(listed.name()));
        if (node.objects > 0) {
          notes.addColumn(NoteKind.NOT_IN_INPUT, missing.path.dotted(), "");
        }
        field = plan(listed.name(), listed.name(), missing, node.objects);
      }
      ordered.add(field);
    }
    for (Plan unlisted : found.values()) {
      notes.addColumn(NoteKind.NOT_IN_SCHEMA, unlisted.path().dotted(), "");
      ordered.add(unlisted);
    }
    return ordered;
  }
}
