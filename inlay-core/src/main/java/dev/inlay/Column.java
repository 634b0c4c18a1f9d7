package dev.inlay;

import org.jspecify.annotations.Nullable;

/// A column of a table, or a field of a struct.
///
/// @param nulls how often it is null; for a field, counted where its struct is not null
/// @param reason why its values stayed text, or null where they are typed
public record Column(String name, DataType type, long nulls, @Nullable String reason) {}
