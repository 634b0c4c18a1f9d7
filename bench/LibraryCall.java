import dev.inlay.Inlay;
import java.nio.file.Path;

/// The smallest program around the library, for `bench/run` to time.
public final class LibraryCall {
  private LibraryCall() {}

  public static void main(String[] args) {
    Inlay.convert(Path.of(args[0])).to(Path.of(args[1]));
  }
}
