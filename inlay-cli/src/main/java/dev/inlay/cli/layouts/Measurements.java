package dev.inlay.cli.layouts;

import dev.inlay.Schema;
import dev.inlay.cli.layouts.Trial.Outcome;
import dev.inlay.internal.common.Json;
import dev.inlay.internal.common.Words;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/// What a comparison of layouts has found.
///
/// @param isWhole whether the sample has all the rows of the input
/// @param isCold whether every file left the page cache before every task
/// @param disagreements the layouts and tasks whose answer was not that of the others
public record Measurements(
    Schema sample,
    boolean isWhole,
    boolean wantedCold,
    boolean isCold,
    Choices choices,
    List<Line> lines,
    List<String> disagreements) {

  /// What came of one layout.
  ///
  /// @param bytes 0 if the layout cannot hold the data
  /// @param outcomes of the tasks that were tried
  public record Line(Layout layout, long bytes, Map<Task, Outcome> outcomes) {
    /// Returns null for a task that failed or was not tried.
    public @Nullable Outcome done(Task task) {
      Outcome outcome = outcomes.get(task);
      return outcome != null && outcome.isDone() ? outcome : null;
    }
  }

  public String describeSample() {
    return (isWhole ? "all " : "the first ")
        + Words.count(sample.rows(), "row")
        + ", "
        + Words.count(sample.columns().size() - 1L, "column");
  }

  /// Says what failed, and why.
  public List<String> failures() {
    List<String> failures = new ArrayList<>();
    for (Line line : lines) {
      line.outcomes.forEach(
          (task, outcome) -> {
            if (!outcome.isDone()) {
              failures.add(line.layout.title + ", " + task.title + ": " + outcome.failure());
            }
          });
    }
    return failures;
  }

  /// Says how the figures came about.
  public List<String> method() {
    List<String> sentences = new ArrayList<>();
    sentences.add(
        disagreements.isEmpty()
            ? "All layouts gave the same answers."
            : "These answers differ from those of the first layout or of the rows themselves: "
                + String.join(", ", disagreements)
                + ".");
    sentences.add(
        isCold
            ? "The page cache was cold: each file was evicted before each task."
            : wantedCold
                ? "The page cache was warm: this system, or the folder that TMPDIR names, does not"
                    + " let files be evicted."
                : "The page cache was warm; --cold evicts the files first.");
    sentences.add(
        "Each task ran once, in a new process and with Inlay's cache off. Times leave out the start"
            + " of the JVM, and memory includes it.");
    if (!isWhole) {
      sentences.add("Gaps widen with more rows; --all measures them all.");
    }
    sentences.add(
        Stream.of(Task.values())
            .map(task -> task.title + ": " + choices.describe(task))
            .collect(Collectors.joining("; ", "Tasks. ", ".")));
    return sentences;
  }

  public String toJson() {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = Json.indented(text)) {
      json.writeStartObject();
      json.writeNumberProperty("rows", sample.rows());
      json.writeNumberProperty("columns", sample.columns().size() - 1);
      json.writeBooleanProperty("is_sample", !isWhole);
      json.writeStringProperty("page_cache", isCold ? "cold" : "warm");
      json.writeBooleanProperty("answers_agree", disagreements.isEmpty());
      json.writeObjectPropertyStart("tasks");
      for (Task task : Task.values()) {
        json.writeStringProperty(task.key(), choices.describe(task));
      }
      json.writeEndObject();
      Json.writeObjects(json, "layouts", lines, line -> write(line, json));
      Json.writeObjects(
          json,
          "recommendations",
          Advice.of(this),
          advice -> {
            json.writeStringProperty("for", advice.purpose());
            json.writeStringProperty("layout", advice.layout().key());
            json.writeStringProperty("why", advice.why());
          });
      json.writeEndObject();
    }
    return text.toString();
  }

  private static void write(Line line, JsonGenerator json) {
    json.writeStringProperty("layout", line.layout.key());
    json.writeName("bytes").writeNumber(orNull(line.bytes));
    for (Task task : Task.values()) {
      Outcome outcome = line.outcomes.get(task);
      if (outcome == null) {
        json.writeNullProperty(task.key());
        continue;
      }
      json.writeObjectPropertyStart(task.key());
      if (outcome.isDone()) {
        json.writeNumberProperty("seconds", Math.round(outcome.seconds() * 1e4) / 1e4);
        json.writeName("peak_bytes").writeNumber(orNull(outcome.peakBytes()));
        json.writeStringProperty("answer", outcome.answer());
      } else {
        json.writeStringProperty("error", outcome.failure());
      }
      json.writeEndObject();
    }
  }

  private static String orNull(long bytes) {
    return bytes == 0 ? "null" : Long.toString(bytes);
  }
}
