package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;

/// One run of the command, from its arguments to its exit code.
record Run(int exit, byte[] bytes, String err) {
  static Run of(Object... args) {
    return piping(new byte[0], args);
  }

  static Run onTerminal(Object... args) {
    return run(new byte[0], "out", args);
  }

  static Run piping(byte[] input, Object... args) {
    return run(input, "", args);
  }

  private static Run run(byte[] input, String terminals, Object[] args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(
            new ByteArrayInputStream(input), out, new PrintStream(err, true, UTF_8), terminals, 80);
    int exit = Main.run(Stream.of(args).map(Object::toString).toArray(String[]::new), terminal);
    return new Run(exit, out.toByteArray(), err.toString(UTF_8));
  }

  String out() {
    return new String(bytes, UTF_8);
  }

  Run succeeded() {
    assertThat(exit).as(err).isZero();
    return this;
  }

  void failed(int expected, String... messageParts) {
    assertThat(err).contains(messageParts).doesNotContain("internal error");
    assertThat(exit).isEqualTo(expected);
  }

  /// Reads a Parquet file with DuckDB, each row as its cells' text with bars between.
  static List<String> rows(Path parquet) throws SQLException {
    return query("select columns(*)::varchar from read_parquet(?)", parquet);
  }

  static List<String> query(String sql, Path parquet) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Connection connection =
            DriverManager.getConnection("jdbc:duckdb:;autoinstall_known_extensions=false");
        Statement setUp = connection.createStatement();
        PreparedStatement query = connection.prepareStatement(sql)) {
      setUp.execute("set timezone = 'UTC'");
      query.setString(1, parquet.toString());
      try (ResultSet result = query.executeQuery()) {
        while (result.next()) {
          StringJoiner row = new StringJoiner("|");
          for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
            row.add(Objects.toString(result.getString(column), "NULL"));
          }
          rows.add(row.toString());
        }
      }
    }
    return rows;
  }
}
