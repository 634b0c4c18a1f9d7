package dev.inlay.cli.layouts;

import dev.inlay.Column;
import dev.inlay.Inlay;
import dev.inlay.Schema;
import dev.inlay.Source;
import dev.inlay.cli.layouts.Trial.Outcome;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.SqlText;
import dev.inlay.internal.io.ScratchFolder;
import dev.inlay.internal.pipeline.InputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.function.Function;

/// Writes a sample in one layout after another, and has each task tried on it.
public final class Comparison {
  /// What to measure.
  ///
  /// @param rows 0 for a sample of the usual size, and [Long#MAX_VALUE] for all
  /// @param wantsCold whether to drop each file from the page cache before each task
  public record Request(Source source, List<Layout> layouts, long rows, boolean wantsCold) {}

  private final Request request;
  private final Function<Trial, Outcome> runner;
  private final DoubleConsumer progress;
  private boolean isCold;
  private int trialsDone;

  Comparison(Request request, Function<Trial, Outcome> runner, DoubleConsumer progress) {
    this.request = request;
    this.runner = runner;
    this.progress = progress;
    this.isCold = request.wantsCold;
  }

  /// Measures each task in a process of its own.
  ///
  /// @param progress hears the share that is done
  public static Measurements run(Request request, DoubleConsumer progress) {
    List<String> java = Host.java();
    if (request.rows == 0) {
      // The launcher would give so small a job the quick compiler alone.
      java.add("-XX:TieredStopAtLevel=1");
    }
    return new Comparison(request, trial -> trial.runApart(java), progress).run();
  }

  /// Does the tasks in this process, for a few rows, so that the JVM's start-up cache has them.
  public static void rehearse(Source source) {
    new Comparison(new Request(source, List.of(Layout.values()), 100, false), Trial::run, _ -> {})
        .run();
  }

  Measurements run() {
    try (ScratchFolder scratch = ScratchFolder.temporary()) {
      Sampler.Sample sample = Sampler.take(request.source, request.rows, scratch);
      Source table = Inlay.read(sample.file());
      Choices choices = Choices.of(table.profile());
      Map<Task, String> answers =
          new EnumMap<>(Map.of(Task.READ_ALL, Checksum.of(table.convert()::to, _ -> true)));
      List<Measurements.Line> lines = new ArrayList<>();
      List<String> disagreements = new ArrayList<>();
      for (Layout layout : request.layouts) {
        lines.add(measure(layout, sample, choices, scratch.newPath("")));
        lines
            .getLast()
            .outcomes()
            .forEach(
                (task, outcome) -> {
                  if (outcome.isDone()
                      && !answers
                          .computeIfAbsent(task, _ -> outcome.answer())
                          .equals(outcome.answer())) {
                    disagreements.add(layout.title + " in " + task.title);
                  }
                });
      }
      return new Measurements(
          sample.schema(),
          sample.isWhole(),
          request.wantsCold,
          isCold,
          choices,
          lines,
          disagreements);
    }
  }

  /// Only one layout is on disk at a time.
  private Measurements.Line measure(
      Layout layout, Sampler.Sample sample, Choices choices, Path folder) {
    Map<Task, Outcome> outcomes = new EnumMap<>(Task.class);
    long bytes = 0;
    try {
      Files.createDirectory(folder);
      for (Task task : Task.values()) {
        Trial trial =
            new Trial(
                task,
                layout,
                sample.file(),
                folder,
                choices,
                request.source.settings().run().threads());
        if (task == Task.WRITE) {
          outcomes.put(task, runner.apply(trial));
          bytes = prepare(trial, sample.schema());
        } else if (bytes > 0) {
          isCold = isCold && Host.evict(trial.file());
          outcomes.put(task, runner.apply(trial));
        }
        progress.accept((double) ++trialsDone / Task.values().length / request.layouts.size());
      }
      return new Measurements.Line(layout, bytes, outcomes);
    } catch (IOException e) {
      throw Failures.io("write", folder, e);
    } finally {
      ScratchFolder.remove(folder);
    }
  }

  /// Saves the types that a written layout lacks, and returns its size, or 0 if it has no file.
  /// Forcing a type makes a reader check that column in every task, so only those are forced that
  /// it would get wrong.
  private static long prepare(Trial written, Schema schema) throws IOException {
    if (!Files.exists(written.file())) {
      return 0;
    }
    if (written.layout().lacksTypes()) {
      Set<String> found = new HashSet<>();
      for (Column column :
          Inlay.read(written.file()).with(written.layout().reading().build()).schema().columns()) {
        found.add(spell(column));
      }
      List<Column> missed =
          schema.columns().stream().filter(column -> !found.contains(spell(column))).toList();
      Files.writeString(written.allTypes(), schema.toJson());
      if (!missed.isEmpty()) {
        Files.writeString(
            written.missedTypes(), new Schema(missed, schema.rows(), List.of()).toJson());
      }
    }
    return Files.size(written.file())
        + new InputFile(written.file(), Map.of())
            .companions().stream().mapToLong(file -> file.toFile().length()).sum();
  }

  private static String spell(Column column) {
    return SqlText.name(column.name()) + column.type();
  }
}
