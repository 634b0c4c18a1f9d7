import dev.inlay.query.Workspace;
import java.nio.file.Path;

/// What a user's program does to write the result of a query.
public class LibraryQuery {
  public static void main(String[] args) {
    try (Workspace tables = Workspace.open()) {
      tables.sql(args[0]).write(Path.of(args[1]));
    }
  }
}
