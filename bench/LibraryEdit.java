import dev.inlay.query.Edit;
import java.nio.file.Path;

/// What a user's program does to change one row.
public class LibraryEdit {
  public static void main(String[] args) {
    Edit.of(Path.of(args[0])).set(args[1], args[2]).where(args[3]).apply();
  }
}
