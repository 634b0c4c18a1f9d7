package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.Inlay;
import dev.inlay.InlayException;
import dev.inlay.internal.common.Words;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/// Runs one command, and turns its failure into a message and an exit code.
public final class Main {
  private static final int FAILED = 1;
  private static final int WRONG_USAGE = 2;
  private static final List<String> COMMANDS = List.of("convert", "schema", "count");

  private Main() {}

  public static void main(String[] args) {
    System.exit(run(args, Terminal.ofProcess()));
  }

  static int run(String[] args, Terminal terminal) {
    CommandLine cli = commandLine(args.length == 0 ? "" : args[0], terminal);
    try {
      CommandLine.ParseResult parsed = cli.parseArgs(args);
      if (CommandLine.printHelpIfRequested(parsed)) {
        return 0;
      }
      if (!parsed.hasSubcommand()) {
        cli.usage(cli.getErr());
        return WRONG_USAGE;
      }
      ((Runnable) parsed.subcommand().commandSpec().userObject()).run();
      return 0;
    } catch (CommandLine.ParameterException e) {
      terminal.error(Words.printable(String.valueOf(e.getMessage())));
      CommandLine.UnmatchedArgumentException.printSuggestions(e, cli.getErr());
      terminal.say("Try: " + e.getCommandLine().getCommandSpec().qualifiedName() + " --help");
      return WRONG_USAGE;
    } catch (RuntimeException | OutOfMemoryError e) {
      if (Arrays.asList(args).contains("--debug")) {
        e.printStackTrace(cli.getErr());
      }
      return report(e, terminal);
    }
  }

  private static int report(Throwable failure, Terminal terminal) {
    if (failure instanceof InlayException known) {
      if (Terminal.isClosedPipe(known)) {
        return 0;
      }
      terminal.error(String.valueOf(known.getMessage()));
      return known.kind() == InlayException.Kind.USAGE ? WRONG_USAGE : FAILED;
    }
    terminal.error(
        failure instanceof OutOfMemoryError
            ? "out of memory. Try fewer --threads or a smaller --row-group-size."
            : Words.printable(
                "internal error: " + failure + ". Please report it, with the output of --debug."));
    return FAILED;
  }

  /// Building a command's model takes a short run a good part of its time, so only the one named
  /// is.
  private static CommandLine commandLine(String named, Terminal terminal) {
    CommandSpec root = CommandSpec.create().name("inlay").version("inlay " + Inlay.version());
    root.addOption(
        CommandLine.Model.OptionSpec.builder("-h", "--help")
            .usageHelp(true)
            .description("Show this help.")
            .build());
    root.addOption(
        CommandLine.Model.OptionSpec.builder("-V", "--version")
            .versionHelp(true)
            .description("Show the version.")
            .build());
    root.usageMessage()
        .description("Turns CSV and JSON into correctly typed Parquet.")
        .footer("%nExample:%n  inlay convert books.json.gz books.parquet");
    CommandLine cli = new CommandLine(root);
    for (String name : COMMANDS.contains(named) ? List.of(named) : COMMANDS) {
      cli.addSubcommand(
          name,
          switch (name) {
            case "convert" -> new ConvertCommand(terminal);
            case "schema" -> new SchemaCommand(terminal);
            default -> new CountCommand(terminal);
          });
    }
    return cli.setOut(new PrintWriter(terminal.out(), true, UTF_8))
        .setErr(new PrintWriter(terminal.err(), true, UTF_8))
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false);
  }
}
