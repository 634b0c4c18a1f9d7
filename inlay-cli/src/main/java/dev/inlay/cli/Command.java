package dev.inlay.cli;

/// One subcommand.
interface Command {
  /// Describes the command and its own options. Those for reading are added after them.
  void declare(Usage usage);

  void run(Arguments arguments, Terminal terminal);
}
