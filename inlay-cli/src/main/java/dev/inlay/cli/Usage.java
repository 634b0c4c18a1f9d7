package dev.inlay.cli;

import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/// Declares a command to picocli. Its annotations would do the same, but reading them takes a third
/// of a short run's time.
record Usage(CommandSpec spec) {
  static final String INPUTS = "Files, folders or globs to read as one table; - is standard input.";

  static final String FORMATS =
      "csv, tsv, json, jsonl, parquet, arrow, arrows, avro, sqlite, xlsx or fwf";

  void describe(String synopsis, String description, String example) {
    spec.usageMessage()
        .customSynopsis(synopsis)
        .description(description)
        .footer("%nExample:%n  " + example)
        .sortOptions(false);
  }

  void paths(String label, String description) {
    spec.addPositional(
        PositionalParamSpec.builder()
            .arity("1..*")
            .required(true)
            .paramLabel(label)
            .hideParamSyntax(true)
            .type(String[].class)
            .description(description)
            .build());
  }

  void optionalWord(String label, String description) {
    spec.addPositional(
        PositionalParamSpec.builder()
            .index("0")
            .arity("0..1")
            .paramLabel(label)
            .hideParamSyntax(true)
            .type(String.class)
            .description(description)
            .build());
  }

  void flag(String name, String description) {
    spec.addOption(OptionSpec.builder(name).type(boolean.class).description(description).build());
  }

  void value(String name, String label, String description) {
    value(List.of(name), label, description);
  }

  void value(List<String> names, String label, String description) {
    spec.addOption(
        OptionSpec.builder(names.toArray(new String[0]))
            .paramLabel(label)
            .type(String.class)
            .description(description)
            .build());
  }

  void repeated(String name, String label, String description) {
    spec.addOption(
        OptionSpec.builder(name)
            .paramLabel(label)
            .type(String[].class)
            .description(description + " Repeatable.")
            .build());
  }

  void help() {
    spec.addOption(
        OptionSpec.builder("-h", "--help").usageHelp(true).description("Show this help.").build());
  }

  void version(String text) {
    spec.version(text)
        .addOption(
            OptionSpec.builder("-V", "--version")
                .versionHelp(true)
                .description("Show the version.")
                .build());
  }
}
