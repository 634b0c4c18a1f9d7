package dev.inlay.internal.pipeline;

import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.typing.ValueRules;

/// What all the passes of one job share.
record Job(ReadSettings settings, ValueRules rules, ProgressMeter progress, BadRows badRows) {
  int threads() {
    return settings.run().threads();
  }
}
