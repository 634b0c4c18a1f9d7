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
  private static final List<String> COMMANDS =
      List.of(
          "convert", "schema", "count", "head", "inspect", "sql", "profile", "plot", "edit",
          "layouts", "cache");

  private Main() {}

  public static void main(String[] args) {
    HeapKeeper.start();
    int exit = run(args, Terminal.ofProcess());
    // Exiting explicitly starts the JDK's logging, which takes a short run a tenth of its time.
    if (exit != 0) {
      System.exit(exit);
    }
  }

  static int run(String[] args, Terminal terminal) {
    CommandLine cli = commandLine(args.length == 0 ? "" : args[0], terminal);
    try {
      CommandLine.ParseResult parsed = cli.parseArgs(withCommentsAsText(args));
      if (CommandLine.printHelpIfRequested(parsed)) {
        return 0;
      }
      if (!parsed.hasSubcommand()) {
        cli.usage(cli.getErr());
        return WRONG_USAGE;
      }
      command(parsed.subcommand().commandSpec().name())
          .run(new Arguments(parsed.subcommand()), terminal);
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

  /// A query that opens with a comment is no option.
  private static String[] withCommentsAsText(String[] args) {
    String[] words = args.clone();
    for (int i = 1; i < words.length && words[0].equals("sql"); i++) {
      words[i] = words[i].startsWith("--") && words[i].contains("\n") ? " " + words[i] : words[i];
    }
    return words;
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
    // Options are read as text, so picocli need not look up its converters of dates and SQL types.
    System.setProperty("picocli.converters.excludes", "java.*");
    Usage root = new Usage(CommandSpec.create().name("inlay"));
    root.describe(
        "inlay COMMAND [OPTIONS] ...",
        "Turns CSV and JSON into correctly typed Parquet, Arrow and more, and queries them.",
        "inlay convert books.json.gz books.parquet");
    root.help();
    root.version("inlay " + Inlay.version());
    for (String name : COMMANDS.contains(named) ? List.of(named) : COMMANDS) {
      Usage usage = new Usage(CommandSpec.create());
      command(name).declare(usage);

      usage.flag("--debug", "Show a stack trace with an error.");
      usage.help();
      root.spec().addSubcommand(name, usage.spec());
    }
    return new CommandLine(root.spec())
        .setOut(new PrintWriter(terminal.out(), true, UTF_8))
        .setErr(new PrintWriter(terminal.err(), true, UTF_8))
        .setExpandAtFiles(false);
  }

  private static Command command(String name) {
    return switch (name) {
      case "convert" -> new ConvertCommand();
      case "schema" -> new SchemaCommand();
      case "head" -> new HeadCommand();
      case "inspect" -> new InspectCommand();
      case "sql" -> new SqlCommand();
      case "profile" -> new ProfileCommand();
      case "plot" -> new PlotCommand();
      case "edit" -> new EditCommand();
      case "layouts" -> new LayoutsCommand();
      case "cache" -> new CacheCommand();
      default -> new CountCommand();
    };
  }
}
