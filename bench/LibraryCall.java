import dev.inlay.Inlay;
import dev.inlay.WriteOptions;
import java.nio.file.Path;

/// What a JVM engineer's own program would do: `LibraryCall [PARTITION_COLUMN] IN OUT`.
public final class LibraryCall {
  private LibraryCall() {}

  public static void main(String[] args) {
    WriteOptions plain = WriteOptions.defaults();
    Inlay.convert(Path.of(args[args.length - 2]))
        .writing(args.length > 2 ? plain.withPartitionBy(args[0]) : plain)
        .to(Path.of(args[args.length - 1]));
  }
}
