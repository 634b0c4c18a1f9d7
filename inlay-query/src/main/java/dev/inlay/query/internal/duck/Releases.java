package dev.inlay.query.internal.duck;

import java.lang.foreign.Arena;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/// The functions with which the consumer of a struct says that it is done with it.
public final class Releases {
  /// For a schema, whose memory its maker keeps.
  public static final long NOTHING =
      Callback.functionOf(
          (schema, _) -> Memory.setWord(schema, CSchema.RELEASE, 0), Arena.global());

  private static final int PRIVATE_DATA = 9;
  private static final Map<Long, Runnable> WAITING = new ConcurrentHashMap<>();
  private static final AtomicLong LAST_TICKET = new AtomicLong();

  private Releases() {}

  /// Linked only where an array is handed to a user.
  private static final class Counted {
    static final long FUNCTION =
        Callback.functionOf(
            (array, _) -> {
              Runnable action = WAITING.remove(Memory.word(array, PRIVATE_DATA));
              Memory.setWord(array, CArray.RELEASE, 0);
              if (action != null) {
                action.run();
              }
            },
            Arena.global());
  }

  public static long forArrays() {
    return Counted.FUNCTION;
  }

  /// Has an action run once an array that was made with [#forArrays] is released.
  public static void after(long array, Runnable action) {
    long ticket = LAST_TICKET.incrementAndGet();
    WAITING.put(ticket, action);
    Memory.setWord(array, PRIVATE_DATA, ticket);
  }
}
