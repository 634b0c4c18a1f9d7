package dev.inlay.internal.pipeline;

import dev.inlay.Conversion;
import dev.inlay.Schema;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.common.WriteSettings;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.io.Output;
import dev.inlay.internal.io.ScratchFile;
import dev.inlay.internal.parquet.ParquetFile;
import dev.inlay.internal.typing.Plan;
import dev.inlay.internal.typing.ValueRules;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// The jobs that the public API offers, from start to finish.
public final class Jobs {
  private final Inputs inputs;
  private final List<InputFile> files;
  private final ReadSettings settings;
  private final ValueRules rules;
  private final List<String> passedOver = new ArrayList<>();

  private Jobs(Inputs inputs, ReadSettings settings) {
    this.inputs = inputs;
    this.files =
        inputs instanceof Inputs.Named named
            ? InputFile.list(named.paths(), passedOver)
            : List.of();
    this.settings = settings;
    this.rules = new ValueRules(settings.typing());
    Path badRows = settings.run().badRows();
    if (badRows != null) {
      requireNoInput(badRows);
    }
  }

  public static Schema describe(Inputs inputs, ReadSettings settings, boolean withTypeNotes) {
    Jobs jobs = new Jobs(inputs, settings);
    try (BadRows badRows = new BadRows(settings.run());
        TableReader table = new TableReader(jobs.newJob(badRows), null)) {
      jobs.readAll(table);
      Schema schema = table.schemaOf(table.settle(withTypeNotes));
      badRows.publish();
      return schema;
    }
  }

  public static Conversion convert(
      Inputs inputs, ReadSettings settings, WriteSettings writing, Path target) {
    Jobs jobs = new Jobs(inputs, settings);
    jobs.requireNoInput(target);
    Path badRows = settings.run().badRows();
    if (badRows != null && isSame(badRows, target)) {
      throw Failures.usage("--bad-rows names the output. Give it a file of its own.");
    }
    try (Output output = Output.at(target, writing.overwrite())) {
      return jobs.convert(writing, output);
    }
  }

  public static Conversion convert(
      Inputs inputs, ReadSettings settings, WriteSettings writing, OutputStream target) {
    try (Output output = Output.to(target)) {
      return new Jobs(inputs, settings).convert(writing, output);
    }
  }

  private Conversion convert(WriteSettings writing, Output output) {
    DraftTable draft =
        new DraftTable(new ParquetFile(output, writing.compression()), writing.rowGroupRows());
    try (BadRows badRows = new BadRows(settings.run())) {
      Job job = newJob(badRows);
      try (TableReader table = new TableReader(job, draft)) {
        readAll(table);
        Plan plan = table.settle(true);
        ParquetFile file = draft.file();
        if (!draft.follows(plan)) {
          file = new ParquetFile(output, writing.compression());
          new SecondPass(job, draft, plan, file).run();
        }
        ScratchFile finished = file.finish(plan.columns(), table.metadata());
        badRows.publish();
        output.publish(finished);
        return new Conversion(table.schemaOf(plan), finished.size());
      }
    }
  }

  private Job newJob(BadRows badRows) {
    long totalBytes = files.isEmpty() ? -1 : 0;
    for (InputFile file : files) {
      long size = file.size();
      totalBytes = (totalBytes < 0 || size < 0) ? -1 : totalBytes + size;
    }
    return new Job(
        settings, rules, new ProgressMeter(settings.run().progress(), totalBytes), badRows);
  }

  private void readAll(TableReader table) {
    for (String file : passedOver) {
      table.notes().add(NoteKind.PASSED_OVER, file);
    }
    if (inputs instanceof Inputs.Streamed streamed) {
      table.read(
          Input.ofStream(streamed.stream(), streamed.name(), settings.encoding()), Map.of(), true);
    }
    for (InputFile file : files) {
      table.read(
          Input.ofFile(file.path(), settings.encoding()), file.folderValues(), files.size() == 1);
    }
  }

  private void requireNoInput(Path output) {
    for (InputFile file : files) {
      if (isSame(file.path(), output)) {
        throw Failures.usage(
            Words.printable(output + " is an input, and would be lost. Write to another file."));
      }
    }
  }

  private static boolean isSame(Path left, Path right) {
    try {
      return (Files.exists(left) && Files.exists(right))
          ? Files.isRegularFile(left) && Files.isSameFile(left, right)
          : left.toAbsolutePath().normalize().equals(right.toAbsolutePath().normalize());
    } catch (IOException e) {
      throw Failures.io("read", left, e);
    }
  }
}
