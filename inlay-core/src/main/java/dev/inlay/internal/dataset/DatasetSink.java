package dev.inlay.internal.dataset;

import dev.inlay.Column;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.crew.Crew;
import dev.inlay.internal.crew.Turns;
import dev.inlay.internal.io.AtomicFolder;
import dev.inlay.internal.io.Chains;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Writes a folder of files, partitioned by some columns.
///
/// Rows first wait in one scratch file, chained by partition. Only then are the files written, one
/// at a time by each thread. So neither memory nor open files depend on how many partitions there
/// are or in which order they come, and each gets whole row groups.
public final class DatasetSink implements Sink {
  private static final int MOST_PARTITIONS = 100_000;

  private final AtomicFolder output;
  private final FileKind kind;
  private final int threads;
  private final List<Column> columns;
  private final Map<String, String> metadata;
  private final List<PartitionColumn> keys;

  /// The positions of the columns that the files hold.
  private final List<Integer> stored = new ArrayList<>();

  private final Chains waiting;

  /// The chain of each partition, by its values.
  private final Map<List<@Nullable String>, Integer> partitions = new LinkedHashMap<>();

  /// Starts a dataset.
  ///
  /// @param metadata is read only when the sink is finished
  public DatasetSink(
      AtomicFolder output,
      List<String> partitionBy,
      FileKind kind,
      int threads,
      List<Column> columns,
      Map<String, String> metadata) {
    this.output = output;
    this.kind = kind;
    this.threads = threads;
    this.columns = columns;
    this.metadata = metadata;
    this.keys = PartitionColumn.among(columns, partitionBy);
    this.waiting = new Chains(output.newScratch());
    for (int position = 0; position < columns.size(); position++) {
      stored.add(position);
    }
    for (PartitionColumn key : keys) {
      stored.removeAll(List.of(key.position()));
    }
  }

  @Override
  public Encoder newEncoder() {
    return new Splitter();
  }

  private int chainOf(List<@Nullable String> values) {
    int chain = partitions.computeIfAbsent(values, _ -> partitions.size());
    if (chain == MOST_PARTITIONS) {
      throw Failures.tooLarge(
          "--partition-by gives more than 100,000 partitions, which is the limit. Choose columns"
              + " with fewer values, or use --sort-by, which lets readers skip row groups.");
    }
    return chain;
  }

  @Override
  public long finish(Notes notes) {
    Path draft = output.newDraft();
    PartitionFolders folders = new PartitionFolders(output, draft, keys);
    List<Column> inFiles = new ArrayList<>();
    for (int position : stored) {
      inFiles.add(columns.get(position));
    }
    Map<String, String> recorded = new LinkedHashMap<>(metadata);
    if (partitions.isEmpty()) {
      // No folder would tell of the columns, so one file of no rows has them all.
      inFiles = columns;
      partitions.put(List.of(), 0);
    } else if (!keys.isEmpty()) {
      recorded.put(PartitionColumn.KEY, PartitionColumn.toJson(keys));
    }
    long bytes = writeFiles(folders, inFiles, recorded, notes);
    folders.report(notes);
    output.publish(draft);
    return bytes;
  }

  private long writeFiles(
      PartitionFolders folders, List<Column> inFiles, Map<String, String> recorded, Notes notes) {
    List<List<@Nullable String>> values = new ArrayList<>(partitions.keySet());
    Set<Notes.Finding> findings = Collections.synchronizedSet(new LinkedHashSet<>());
    AtomicInteger next = new AtomicInteger();
    AtomicLong bytes = new AtomicLong();
    Turns running = new Turns();
    Crew.run(
        Math.min(threads, values.size()),
        List.of(running),
        () -> {
          try (PartitionWriter writer =
              new PartitionWriter(output, kind, inFiles, recorded, waiting)) {
            for (int chain = next.getAndIncrement();
                chain < values.size() && !running.isOff(chain);
                chain = next.getAndIncrement()) {
              bytes.addAndGet(writer.write(chain, folders.make(values.get(chain)), findings));
            }
          }
        });
    notes.findings().addAll(findings);
    return bytes.get();
  }

  private final class Splitter implements Encoder {
    private final RowGrouper grouper = new RowGrouper(keys);
    private final List<Packer> packers = Stream.generate(Packer::new).limit(stored.size()).toList();
    private final Chains.Bundle blocks = new Chains.Bundle();
    private final List<List<@Nullable String>> partitionOfBlock = new ArrayList<>();

    @Override
    public void encode(Batch batch, boolean isFirst) {
      blocks.clear();
      partitionOfBlock.clear();
      for (int i = 0; i < packers.size(); i++) {
        packers.get(i).load(batch.columns().get(stored.get(i)), batch.rows());
      }
      List<List<@Nullable String>> groups = grouper.group(batch);
      for (int group = 0; group < groups.size(); group++) {
        pack(groups.get(group), grouper.starts[group], grouper.starts[group + 1]);
      }
    }

    /// Cuts rows into blocks that are small enough to end a file with.
    private void pack(List<@Nullable String> partition, int from, int to) {
      ByteBuilder out = blocks.startBlock();
      int start = out.size();
      out.writeInt(to - from);
      for (Packer column : packers) {
        column.pack(grouper.rows, from, to, out);
      }
      long pieces = Math.min(to - from, Math.ceilDiv(out.size() - start, kind.batchBytes()));
      if (pieces == 1) {
        partitionOfBlock.add(partition);
        return;
      }
      blocks.dropLastBlock();
      for (long piece = 0; piece < pieces; piece++) {
        pack(
            partition,
            (int) (from + (to - from) * piece / pieces),
            (int) (from + (to - from) * (piece + 1) / pieces));
      }
    }

    @Override
    public void append() {
      waiting.append(blocks, block -> chainOf(partitionOfBlock.get(block)));
    }
  }
}
