package dev.inlay.formats.internal.sqlite;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteOpenMode;

/// An open SQLite file, for one thread at a time.
record Database(Connection connection) implements AutoCloseable {

  static Database open(Path file, boolean isReadOnly) throws SQLException {
    SQLiteConfig config = new SQLiteConfig();
    config.setReadOnly(isReadOnly);
    config.setOpenMode(SQLiteOpenMode.NOMUTEX);
    config.setGetGeneratedKeys(false);
    // As a URI, no character of the path is taken for an option.
    return new Database(config.createConnection("jdbc:sqlite:" + file.toUri()));
  }

  void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.executeUpdate(sql);
    }
  }

  /// Runs a statement with text for its question marks, and returns any rows as text.
  List<List<String>> query(String sql, String... parameters) throws SQLException {
    List<List<String>> rows = new ArrayList<>();
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setString(i + 1, parameters[i]);
      }
      try (ResultSet result = statement.execute() ? statement.getResultSet() : null) {
        while (result != null && result.next()) {
          rows.add(new ArrayList<>());
          for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
            rows.getLast().add(Objects.toString(result.getString(column), ""));
          }
        }
      }
    }
    return rows;
  }

  /// Returns the names of the user's tables, and maybe views.
  List<String> tables(boolean withViews) throws SQLException {
    return query(
            "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type IN ('table',"
                + " 'virtual', ?) AND name NOT LIKE 'sqlite\\_%' ESCAPE '\\' ORDER BY name",
            withViews ? "view" : "")
        .stream()
        .map(List::getFirst)
        .toList();
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
