package dev.inlay.cli;

import dev.inlay.Source;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Units;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.io.Output;
import dev.inlay.internal.pipeline.InputFile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/// A page or picture that a command writes. It is opened first, so that a refusal comes before the
/// work, and appears whole or not at all.
final class Document implements AutoCloseable {
  private final String name;
  private final Terminal terminal;
  private final Output output;

  /// @param name a path, or `-` for standard output
  /// @param input what it must not replace, where that is known
  Document(String name, @Nullable Source input, Arguments given, Terminal terminal) {
    this.name = name;
    this.terminal = terminal;
    if (name.equals("-") && given.has("--json")) {
      throw Failures.usage("the page and --json cannot both go to standard output.");
    }
    if (input != null && !name.equals("-")) {
      InputFile.requireNoneAt(Path.of(name), input.inputs().listed().files());
    }
    this.output =
        name.equals("-")
            ? Output.to(terminal.out())
            : Output.at(Path.of(name), given.has("--overwrite"));
  }

  /// Opens the page that `--html` asks for, if it does.
  static @Nullable Document page(Source input, Arguments given, Terminal terminal) {
    return given.has("--html") ? new Document(given.text("--html"), input, given, terminal) : null;
  }

  void publish(byte[] content) {
    Output.InOrder out = output.inOrder();
    out.write(content, 0, content.length);
    out.publish();
    if (terminal.errIsTerminal() && !name.equals("-")) {
      terminal.say("Wrote " + Words.printable(name) + " (" + Units.bytes(content.length) + ").");
    }
  }

  @Override
  public void close() {
    output.close();
  }
}
