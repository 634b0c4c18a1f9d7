package dev.inlay.cli;

import com.github.luben.zstd.util.ZstdVersion;
import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassTransform;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/// Does once, in the launcher's build folder, what would otherwise slow the start of every run.
public final class Unpack {
  private Unpack() {}

  public static void main(String[] args) throws IOException {
    Path build = Path.of(args[0]);
    boolean mac = System.getProperty("os.name").startsWith("Mac");
    String arch = System.getProperty("os.arch");
    unpack(
        (mac ? "/darwin/" : "/linux/")
            + arch
            + "/libzstd-jni-"
            + ZstdVersion.VERSION
            + (mac ? ".dylib" : ".so"),
        build.resolve("zstd"));
    unpack(
        "/libduckdb_java.so_" + (mac ? "macos_" : "linux_") + arch.replace("aarch64", "arm64"),
        build.resolve("duckdb"));
    unpack(
        "/org/sqlite/native/"
            + (mac ? "Mac/" : "Linux/")
            + arch.replace("amd64", "x86_64")
            + "/"
            + System.mapLibraryName("sqlitejdbc"),
        build.resolve("sqlite"));
    try (DirectoryStream<Path> jars =
        Files.newDirectoryStream(build.resolve("lib"), "picocli-*.jar")) {
      for (Path jar : jars) {
        raiseClassVersion(jar);
      }
    }
  }

  /// A jar's native library would be copied to a temporary file on every run.
  private static void unpack(String resource, Path target) throws IOException {
    try (InputStream library = Unpack.class.getResourceAsStream(resource)) {

      if (library != null) {
        Files.copy(library, target);
      }
    }
  }

  /// picocli is compiled for Java 5, and the JVM's start-up cache leaves out classes so old.
  private static void raiseClassVersion(Path jar) throws IOException {
    ClassFile classFiles = ClassFile.of(ClassFile.StackMapsOption.GENERATE_STACK_MAPS);
    ClassTransform toJava8 =
        (builder, element) ->
            builder.with(
                element instanceof ClassFileVersion
                    ? ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0)
                    : element);
    ClassTransform withStackMaps =
        toJava8.andThen(
            ClassTransform.transformingMethodBodies((code, element) -> code.with(element)));
    Path copy = Files.copy(jar, jar.resolveSibling("next.jar"));
    try (FileSystem zip = FileSystems.newFileSystem(copy);
        DirectoryStream<Path> classes =
            Files.newDirectoryStream(zip.getPath("picocli"), "*.class")) {
      for (Path file : classes) {
        Files.write(
            file,
            classFiles.transformClass(classFiles.parse(Files.readAllBytes(file)), withStackMaps));
      }
    }
    Files.move(copy, jar, StandardCopyOption.ATOMIC_MOVE);
  }
}
