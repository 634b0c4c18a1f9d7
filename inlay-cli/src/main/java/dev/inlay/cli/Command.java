package dev.inlay.cli;

/// One subcommand.
interface Command {
  /// Describes the command and its options.
  void declare(Usage usage);

  void run(Arguments arguments, Terminal terminal);
}
