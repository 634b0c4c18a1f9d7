import dev.inlay.Inlay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/// What a user's program does to save the profile of a file.
public class LibraryProfile {
  public static void main(String[] args) throws IOException {
    Files.writeString(Path.of(args[1]), Inlay.read(Path.of(args[0])).profile().toJson());
  }
}
