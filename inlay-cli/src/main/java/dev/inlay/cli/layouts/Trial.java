package dev.inlay.cli.layouts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.inlay.Format;
import dev.inlay.Inlay;
import dev.inlay.InlayException;
import dev.inlay.ReadOptions;
import dev.inlay.Source;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import dev.inlay.query.Edit;
import dev.inlay.query.Edited;
import dev.inlay.query.Table;
import dev.inlay.query.Workspace;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Function;
import java.util.stream.Stream;

/// One task on one layout. It is done by a process of its own, whose peak memory is then the
/// task's.
///
/// @param folder holds the layout's file, and maybe the types to read it with
public record Trial(
    Task task, Layout layout, Path sample, Path folder, Choices choices, int threads) {
  /// What came of a trial.
  ///
  /// @param peakBytes 0 where the system does not tell
  /// @param answer what every layout must agree on; empty if the task failed
  /// @param failure empty if it did not
  public record Outcome(double seconds, long peakBytes, String answer, String failure) {
    static Outcome failed(String why) {
      return new Outcome(0, 0, "", why);
    }

    public boolean isDone() {
      return failure.isEmpty();
    }
  }

  /// Takes a trial from standard input, and prints its outcome.
  public static void main(String[] args) throws IOException {
    Properties given = new Properties();
    given.load(System.in);
    Function<String, String> value = key -> requireNonNull(given.getProperty(key));
    Outcome outcome =
        new Trial(
                Task.valueOf(value.apply("task")),
                Layout.valueOf(value.apply("layout")),
                Path.of(value.apply("sample")),
                Path.of(value.apply("folder")),
                new Choices(
                    value.apply("summed"),
                    Boolean.parseBoolean(value.apply("sumsLengths")),
                    value.apply("grouped"),
                    value.apply("joined"),
                    Long.parseLong(value.apply("row"))),
                Integer.parseInt(value.apply("threads")))
            .run();
    System.out.write(
        ("\n"
                + outcome.seconds
                + "\t"
                + outcome.peakBytes
                + "\t"
                + outcome.answer
                + "\t"
                + Words.printable(outcome.failure))
            .getBytes(UTF_8));
    System.out.flush();
  }

  /// @param java the command that starts a JVM with Inlay's classes
  Outcome runApart(List<String> java) {
    Properties given = new Properties();
    given.putAll(
        Map.of(
            "task",
            task.name(),
            "layout",
            layout.name(),
            "sample",
            sample.toString(),
            "folder",
            folder.toString(),
            "threads",
            Integer.toString(threads)));
    given.putAll(
        Map.of(
            "summed",
            choices.summed(),
            "sumsLengths",
            Boolean.toString(choices.sumsLengths()),
            "grouped",
            choices.grouped(),
            "joined",
            choices.joined(),
            "row",
            Long.toString(choices.row())));
    ProcessBuilder builder =
        new ProcessBuilder(Stream.concat(java.stream(), Stream.of(Trial.class.getName())).toList())
            .redirectErrorStream(true);
    try {
      Process process = builder.start();
      Thread stopper = new Thread(process::destroy);
      Runtime.getRuntime().addShutdownHook(stopper);
      try (OutputStream request = process.getOutputStream()) {
        given.store(request, null);
      }
      String said = new String(process.getInputStream().readAllBytes(), UTF_8);
      int exit = process.onExit().join().exitValue();
      Runtime.getRuntime().removeShutdownHook(stopper);
      String[] parts = said.substring(said.lastIndexOf('\n') + 1).split("\t", -1);
      return exit == 0
          ? new Outcome(Double.parseDouble(parts[0]), Long.parseLong(parts[1]), parts[2], parts[3])
          : Outcome.failed(
              "its process ended with code "
                  + exit
                  + ": "
                  + Words.printable(said.lines().findFirst().orElse("")));
    } catch (IOException e) {
      throw Failures.io("run", java.getFirst(), e);
    }
  }

  Path file() {
    return folder.resolve("table." + layout.format.extension());
  }

  /// The types that its reader would not find by itself.
  Path missedTypes() {
    return folder.resolve("missed.json");
  }

  /// The start of a text file need not show the types of all of it.
  Path allTypes() {
    return folder.resolve("all.json");
  }

  Outcome run() {
    long start = System.nanoTime();
    try {
      String answer = answer();
      return new Outcome((System.nanoTime() - start) / 1e9, Host.peakBytes(), answer, "");
    } catch (InlayException e) {
      return Outcome.failed(String.valueOf(e.getMessage()));
    }
  }

  private String answer() {
    ReadOptions.Builder options = layout.reading().threads(threads);
    Path types = task == Task.FETCH_ROW ? allTypes() : missedTypes();
    Source table =
        Inlay.read(file()).with((Files.exists(types) ? options.schema(types) : options).build());
    if (task == Task.WRITE) {
      return Long.toString(
          Inlay.convert(sample)
              .with(ReadOptions.builder().threads(threads).build())
              .writing(layout.writing())
              .to(file())
              .rows());
    }
    if (task == Task.UPDATE_ROW) {
      Edit edit = Edit.of(table).set(Sampler.KEY, "0").where(Sampler.KEY + " = ?", choices.row());
      // A copy costs the same where the file is replaced anyway, and is never refused for its
      // losses.
      Edited done =
          layout.writing().format() == Format.SQLITE
              ? edit.apply()
              : edit.to(file().resolveSibling("edited-" + file().getFileName()), true);
      return Long.toString(done.changed());
    }
    if (task == Task.READ_ALL) {
      return Checksum.of(table.convert()::to, _ -> true);
    }
    try (Workspace workspace = Workspace.builder().noCache().threads(threads).open()) {
      workspace.name("t", table);
      Table result =
          task == Task.FETCH_ROW
              ? workspace.peek(table, choices.row(), choices.row())
              : workspace.sql(choices.sqlOf(task));
      // Rows that tie in a sort may come in any order.
      return Checksum.of(
          result::write,
          task == Task.SORT || task == Task.TOP_100 ? choices.summed()::equals : _ -> true);
    }
  }
}
