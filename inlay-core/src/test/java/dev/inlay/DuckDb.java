package dev.inlay;

import java.nio.file.Path;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.duckdb.DuckDBStruct;

/// Reads what Inlay wrote with DuckDB.
final class DuckDb {
  private DuckDb() {}

  static List<Object> rows(Path file) throws SQLException {
    Properties offline = new Properties();
    offline.setProperty("autoinstall_known_extensions", "false");
    List<Object> rows = new ArrayList<>();
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:", offline);
        PreparedStatement query = connection.prepareStatement("select t from read_parquet(?) t")) {
      query.setString(1, file.toString());
      try (ResultSet result = query.executeQuery()) {
        while (result.next()) {
          rows.add(plain(result.getObject(1)));
        }
      }
    }
    return rows;
  }

  private static Object plain(Object value) throws SQLException {
    return switch (value) {
      case null -> null;
      case DuckDBStruct struct -> plain(struct.getMap());
      case Map<?, ?> map -> {
        Map<Object, Object> copy = new LinkedHashMap<>();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
          copy.put(entry.getKey(), plain(entry.getValue()));
        }
        yield copy;
      }
      case Array array -> {
        List<Object> items = new ArrayList<>();
        for (Object item : (Object[]) array.getArray()) {
          items.add(plain(item));
        }
        yield items;
      }
      case Timestamp stamp -> stamp.toLocalDateTime();
      case OffsetDateTime stamp -> stamp.toInstant();
      case org.duckdb.JsonNode json -> json.toString();
      default -> value;
    };
  }
}
