package dev.inlay.internal.profile;

import java.util.ArrayList;
import java.util.List;

/// The commonest strings so far, and of equals the lowest. Counts only rise, so a string's text is
/// needed only from the moment that it joins them.
final class Leaders {
  static final int MOST = 10;

  record Leader(long key, byte[] text, long count) {}

  private final List<Leader> ranked = new ArrayList<>();
  private long needed = 1;

  boolean mayTake(long count) {
    return count >= needed;
  }

  /// @param count how often the string has come by now
  void offer(long key, long count, byte[] text, int start, int end) {
    if (ranked.size() < MOST || beats(count, text, start, end, ranked.getLast())) {
      admit(new Leader(key, TextTally.head(text, start, end), count));
    }
  }

  private static boolean beats(long count, byte[] text, int start, int end, Leader other) {
    return count > other.count
        || (count == other.count && TextTally.compare(text, start, end, other.text) < 0);
  }

  private void admit(Leader leader) {
    int place = 0;
    while (place < ranked.size()
        && !beats(leader.count, leader.text, 0, leader.text.length, ranked.get(place))) {
      place++;
    }
    ranked.add(place, leader);
    for (int later = place + 1; later < ranked.size(); later++) {
      if (ranked.get(later).key == leader.key || later == MOST) {
        ranked.remove(later);
        break;
      }
    }
    needed = ranked.size() < MOST ? 1 : ranked.getLast().count;
  }

  List<Leader> ranked() {
    return ranked;
  }
}
