package dev.inlay.internal.pipeline;

import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.typing.ValueRules;

/// What all the passes of one job share.
record Job(
    ReadSettings settings,
    ValueRules rules,
    Wanted wanted,
    ProgressMeter progress,
    BadRows badRows) {
  int threads() {
    return settings.run().threads();
  }

  /// Whether a column must be parsed: it is wanted, or a value of it could be an error.
  boolean needs(String key) {
    return wanted.hasKey(key) || rules.forcesWithin(key);
  }
}
