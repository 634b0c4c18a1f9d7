package dev.inlay.query.internal.tables;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// SQL with all that it refers to.
///
/// @param parameters the values of its question marks, in the order of the text
/// @param tables the names that stand for inputs, in lower case; any other name is a path
public record Query(String sql, List<@Nullable Object> parameters, Map<String, Binding> tables) {}
