package dev.inlay.internal.batch;

import java.util.List;

/// Some rows of a table, at least one.
public record Batch(int rows, List<Vector> columns) {}
