import dev.inlay.Inlay;
import java.nio.file.Files;
import java.nio.file.Path;

/// Profiles a file as a user's program would, in a JVM with no flags.
void main(String[] args) throws java.io.IOException {
  Files.writeString(Path.of(args[1]), Inlay.read(Path.of(args[0])).profile().toJson());
}
