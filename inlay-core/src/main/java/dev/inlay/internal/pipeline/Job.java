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
    return wanted.hasKey(key) || (!settings.typing().isRecorded() && rules.forcesWithin(key));
  }

  /// Returns the job for one worker's own input, of which nobody hears until it is done.
  Job alone() {
    return new Job(settings.onOneThread(), rules, wanted, new ProgressMeter(null, -1), badRows);
  }
}
