package dev.inlay.formats.internal.avro;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.internal.batch.VectorBuilder;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.Words;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.jspecify.annotations.Nullable;

/// Gives an Avro schema the Inlay type that holds all of its values, or refuses it. One per thread.
final class Decoders {
  private final Notes notes;
  private final LeafDecoders leaves;

  /// The records that the current place is inside.
  private final Deque<String> within = new ArrayDeque<>();

  private int places;

  Decoders(Notes notes) {
    this.notes = notes;
    this.leaves = new LeafDecoders(notes);
  }

  /// Returns the fields of a file's rows. A file of anything but records has one.
  static List<Schema.Field> fieldsOf(Schema file) {
    return file.getType() == Schema.Type.RECORD
        ? file.getFields()
        : List.of(new Schema.Field("value", file));
  }

  static List<String> namesOf(List<Schema.Field> fields, String prefix, Notes notes) {
    List<String> given = new ArrayList<>();
    for (Schema.Field field : fields) {
      given.add(Objects.requireNonNullElse(field.getProp(AvroSchemas.NAME), field.name()));
    }
    return ColumnNames.unique(given, prefix, notes);
  }

  /// @param prefix the dotted path of the struct and a dot; empty for the table
  /// @param wanted the other fields are skipped
  ValueDecoder struct(List<Schema.Field> fields, String prefix, Predicate<String> wanted) {
    List<String> names = namesOf(fields, prefix, notes);
    List<Column> columns = new ArrayList<>();
    ValueDecoder.Step[] steps = new ValueDecoder.Step[fields.size()];
    int[] children = new int[fields.size()];
    for (int i = 0; i < steps.length; i++) {
      Schema schema = fields.get(i).schema();
      children[i] = wanted.test(names.get(i)) ? columns.size() : -1;
      steps[i] = (in, _) -> GenericDatumReader.skip(schema, in);
      if (children[i] >= 0) {
        ValueDecoder field = of(schema, prefix + names.get(i));
        steps[i] = field.step();
        columns.add(new Column(names.get(i), field.type(), 0, null));
      }
    }
    return new ValueDecoder(
        new DataType.Struct(columns),
        (in, out) -> {
          out.addStruct();
          for (int i = 0; i < steps.length; i++) {
            steps[i].read(in, children[i] < 0 ? out : out.child(children[i]));
          }
        });
  }

  private ValueDecoder of(Schema schema, String path) {
    // Named records can be used again and again, so a short schema may stand for any number.
    if (++places > 4 * Limits.COLUMNS) {
      throw Failures.tooManyColumns("column " + Words.quote(path));
    }
    return switch (schema.getType()) {
      case RECORD -> record(schema, path);
      case ARRAY -> items(null, of(schema.getElementType(), path));
      case MAP -> items(leaves.text(Scalar.STRING, path), of(schema.getValueType(), path));
      case UNION -> union(schema.getTypes(), path);
      default -> leaves.of(schema, path);
    };
  }

  private ValueDecoder record(Schema schema, String path) {
    if (schema.getFields().isEmpty()) {
      return new ValueDecoder(Scalar.JSON, (_, out) -> out.addText("{}"));
    }
    if (within.contains(schema.getFullName()) || within.size() >= Limits.DEPTH) {
      throw Failures.badData(
          "column " + Words.quote(path),
          "its type contains itself or is nested more than 200 deep, which no table holds",
          "Leave the column out with --select");
    }
    within.push(schema.getFullName());
    ValueDecoder struct = struct(schema.getFields(), path + ".", _ -> true);
    within.pop();
    return struct;
  }

  /// Arrays and maps are encoded alike.
  ///
  /// @param key null for an array
  private static ValueDecoder items(@Nullable ValueDecoder key, ValueDecoder item) {
    DataType type =
        key == null ? new DataType.ListOf(item.type()) : new DataType.MapOf(item.type());
    return new ValueDecoder(
        type,
        (in, out) -> {
          long total = 0;
          for (long count = in.readArrayStart(); count > 0; count = in.arrayNext()) {
            total += count;
            for (long i = 0; i < count; i++) {
              if (key != null) {
                key.step().read(in, out.child(0));
              }
              item.step().read(in, out.child(out.childCount() - 1));
            }
          }
          out.addList(Math.toIntExact(total));
        });
  }

  /// A union of several types is a struct with a field for each, of which one at most has a value.
  private ValueDecoder union(List<Schema> branches, String path) {
    List<Schema> members =
        branches.stream().filter(branch -> branch.getType() != Schema.Type.NULL).toList();
    int[] memberOfBranch = branches.stream().mapToInt(members::indexOf).toArray();
    if (members.size() <= 1) {
      ValueDecoder value =
          of(members.isEmpty() ? Schema.create(Schema.Type.NULL) : members.getFirst(), path);
      ValueDecoder.Step step = value.step();
      return new ValueDecoder(
          value.type(),
          (in, out) -> {
            if (memberOfBranch[in.readIndex()] < 0) {
              out.addNull();
            } else {
              step.read(in, out);
            }
          });
    }
    notes.addColumn(NoteKind.RETYPED, path, "union as struct");
    List<Column> columns = new ArrayList<>();
    List<ValueDecoder> decoders = new ArrayList<>();
    for (String name : ColumnNames.unique(members.stream().map(Schema::getName).toList())) {
      decoders.add(of(members.get(columns.size()), path + "." + name));
      columns.add(new Column(name, decoders.getLast().type(), 0, null));
    }
    return new ValueDecoder(
        new DataType.Struct(columns),
        (in, out) -> readMember(memberOfBranch[in.readIndex()], decoders, in, out));
  }

  private static void readMember(
      int member, List<ValueDecoder> decoders, BinaryDecoder in, VectorBuilder out)
      throws IOException {
    if (member < 0) {
      out.addNull();
      return;
    }
    out.addStruct();
    for (int i = 0; i < decoders.size(); i++) {
      if (i == member) {
        decoders.get(i).step().read(in, out.child(i));
      } else {
        out.child(i).addNull();
      }
    }
  }
}
